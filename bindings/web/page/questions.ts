// The questions that may take long: their progress, their cancelling and their answers.

import { mount } from "../../../src/render/pictures/player.js";
import { byId, showFailure } from "./dom.ts";
import { Engine } from "./engine.ts";
import type { Answer, Place, QuestionName, Settings } from "./protocol.ts";

/** Quick answers show no progress at all. */
const QUIET_MILLISECONDS = 200;

export class Questions {
  private engine = new Engine();
  /** Counts the questions, so that one that was overtaken leaves the page alone. */
  private turn = 0;
  private asked = "";

  constructor() {
    this.engine.onProgress = (text) => {
      byId("progress").textContent = text;
    };
    byId("cancel").onclick = () => this.engine.cancel();
  }

  /** Gives up any question and forgets the last answer. */
  clear(): void {
    this.engine.cancel();
    for (const id of ["answer", "figure"]) byId(id).replaceChildren();
  }

  /** The answer to the same question stays on show meanwhile, as the best so far. */
  async ask(place: Place, question: QuestionName, settings: Settings, subject?: string): Promise<void> {
    const [turn, asked] = [++this.turn, JSON.stringify([place, question, subject])];
    if (asked === this.asked) this.engine.cancel();
    else this.clear();
    this.asked = asked;
    byId("progress").textContent = "working";
    const timer = setTimeout(() => byId("working").removeAttribute("hidden"), QUIET_MILLISECONDS);
    byId("answer").ariaBusy = "true";
    try {
      // A search that is cancelled cannot be asked for its best word, so a quick one goes before a long one.
      if (settings.time || settings.optimal) {
        this.show(await this.engine.ask(place, question, { ...settings, time: null, optimal: false }, subject));
      }
      this.show(await this.engine.ask(place, question, settings, subject));
    } catch (error) {
      showFailure(byId("answer"), error);
    } finally {
      clearTimeout(timer);
      if (turn === this.turn) {
        byId("working").hidden = true;
        byId("answer").ariaBusy = "false";
      }
    }
  }

  private show({ json, html, svg, page }: Answer): void {
    const [answer, figure] = [byId("answer"), byId("figure")];
    answer.innerHTML = html;
    answer.dataset.json = json;
    appendNotes(answer, JSON.parse(json).notes);
    figure.innerHTML = svg ?? "";
    if (page) {
      const main = new DOMParser().parseFromString(page, "text/html").querySelector("main");
      figure.replaceChildren(...(main?.children ?? []));
      for (const player of figure.querySelectorAll<HTMLElement>(".player")) mount(player);
    }
  }
}

export function appendNotes(place: HTMLElement, notes: string[] = []): void {
  for (const note of notes) {
    place.append(
      Object.assign(document.createElement("span"), { className: "prose dim", textContent: `note: ${note}` }),
    );
  }
}
