// What the page and its workers say to each other. src/lib.rs is the other side.

export type Pair = [number, number];

/** The label in each cell, with null for an empty one. */
export type Cells = (string | null)[];

/** A puzzle as it was typed, and the position reached on it. No board means its start. */
export interface Place {
  text: string;
  format: string;
  board: Cells | null;
}

export type Change =
  { do: "draw" } | { do: "move"; expression: string } | { do: "exchange"; cells: Pair } | { do: "read"; board: string };

export type QuestionName = "identify" | "solvable" | "scramble" | "solve" | "word" | "method" | "census";

export interface Question {
  do: "ask";
  question: QuestionName;
  subject?: string;
}

/** The command line's options, by name. */
export type Settings = Record<string, string | number | boolean | null>;

export interface LegalMove {
  expression: string;
  pairs: Pair[];
}

export interface Picture {
  svg: string;
  setting: string;
  names: string[];
  has_moves: boolean;
}

export interface Position {
  board: Cells;
  solved: boolean;
  legal: LegalMove[];
  picture: Picture | null;
}

/** All but `json` is markup in which the library has escaped what the user typed. */
export interface Answer {
  json: string;
  html: string;
  svg: string | null;
  page: string | null;
}

export type ToWorker = { module: WebAssembly.Module } | { request: string } | { bytes: Uint8Array };

export type FromWorker = { progress: string } | { response: string } | { crash: string };
