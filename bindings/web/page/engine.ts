// A worker that can be stopped at any moment. Each request brings its puzzle, so a new one loses only tables.

import type {
  Answer,
  Change,
  FromWorker,
  Place,
  Position,
  Question,
  QuestionName,
  Settings,
  ToWorker,
} from "./protocol.ts";

/** Little enough for a phone's browser, which ends a tab that takes much more. */
const MEMORY = "256M";

const compiled: Promise<WebAssembly.Module> = fetch("permuto.wasm").then(async (response) =>
  // Streaming is quicker, but needs a host that knows the file's type.
  response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer()),
);

/** Bad input. The message is markup from the library. */
export class Refusal extends Error {}

/** The request was given up, by the user or for a later one. */
export class Cancelled extends Error {}

function parsed<T>(json: string): T {
  const response = JSON.parse(json);
  if ("error" in response) throw new Refusal(response.error);
  return response;
}

interface Pending {
  resolve: (response: string) => void;
  reject: (error: Error) => void;
}

export class Engine {
  onProgress: (text: string) => void = () => {};
  private worker: Promise<Worker> | null = null;
  private pending: Pending[] = [];

  change(place: Place, action: Change, settings: Settings = {}): Promise<Position> {
    return this.request(place, action, settings);
  }

  ask(place: Place, question: QuestionName, settings: Settings = {}, subject?: string): Promise<Answer> {
    return this.request(place, { do: "ask", question, subject }, settings);
  }

  /** The text of a file, in any encoding that the command line reads. */
  async decode(file: Blob): Promise<{ text: string; notes: string[] }> {
    return parsed(await this.post({ bytes: new Uint8Array(await file.arrayBuffer()) }));
  }

  /** Gives up whatever is unanswered. An idle worker is kept, with its tables. */
  cancel(): void {
    if (this.pending.length) this.stop(new Cancelled());
  }

  private async request<T>(place: Place, action: Change | Question, settings: Settings): Promise<T> {
    const request = JSON.stringify({
      text: place.text,
      reading: JSON.stringify({ format: place.format || null }),
      board: place.board,
      settings: JSON.stringify({ memory: MEMORY, ...settings }),
      action,
    });
    return parsed(await this.post({ request }));
  }

  private post(message: ToWorker): Promise<string> {
    this.worker ??= this.start();
    const worker = this.worker;
    return new Promise((resolve, reject) => {
      this.pending.push({ resolve, reject });
      worker.then(
        (started) => started.postMessage(message),
        (error) => this.stop(new Error(`The engine could not be loaded: ${error}`)),
      );
    });
  }

  private async start(): Promise<Worker> {
    const worker = new Worker("worker.js", { type: "module" });
    const crashed = (cause: string): void =>
      this.stop(new Error(`The engine stopped, and will start afresh. Your puzzle is kept. (${cause})`));
    worker.onerror = (event) => crashed(event.message ?? "the worker failed");
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("progress" in data) this.onProgress(data.progress);
      else if ("response" in data) this.pending.shift()?.resolve(data.response);
      else crashed(data.crash);
    };
    worker.postMessage({ module: await compiled } satisfies ToWorker);
    return worker;
  }

  private stop(error: Error): void {
    this.worker?.then(
      (worker) => {
        worker.onmessage = worker.onerror = null;
        worker.terminate();
      },
      () => {},
    );
    this.worker = null;
    for (const { reject } of this.pending.splice(0)) reject(error);
  }
}
