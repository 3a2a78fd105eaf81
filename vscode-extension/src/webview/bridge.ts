import type { Answer, Arguments, Command, Notice, PageMessage } from "../protocol";
import { rememberFocus } from "./dom";

const api = acquireVsCodeApi<Record<string, string>>();
const waiting = new Map<number, { resolve(body: unknown): void; reject(error: Error): void }>();
let lastId = 0;

export function post(message: PageMessage): void {
  api.postMessage(message);
}

export function request<C extends Command>(command: C, args: Arguments<C>): Promise<Answer<C>> {
  const id = ++lastId;
  post({ kind: "request", id, command, args });
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
}

/** Starts to hear the extension. A page calls it once, when it is built. */
export function listen(hear: (notice: Notice) => void): void {
  window.addEventListener("message", ({ data }: MessageEvent<Notice>) => {
    if (data.kind !== "answer") {
      hear(data);
      return;
    }
    const caller = waiting.get(data.id);
    waiting.delete(data.id);
    if (data.error === undefined) {
      caller?.resolve(data.body);
    } else {
      caller?.reject(new Error(data.error));
    }
  });
  rememberFocus();
  post({ kind: "ready" });
}

/** What the user chose, which outlasts the page's being hidden. */
export const choices = {
  get: (name: string): string | undefined => api.getState()?.[name],
  set: (name: string, value: string): void =>
    void api.setState({ ...api.getState(), [name]: value }),
};

/**
 * Makes a function that loads the page's content. Calls that come during a load are folded into
 * one more, so that fast stepping or scrolling never queues up work in the adapter.
 */
export function loader(status: HTMLElement, load: () => Promise<void>): () => void {
  let busy = false;
  let again = false;
  const run = async () => {
    busy = true;
    document.body.ariaBusy = "true";
    do {
      again = false;
      try {
        await load();
        status.classList.remove("error");
      } catch (error) {
        // A request that the user's next move overtook is no failure.
        if (!again) {
          showFailure(status, error);
        }
      }
    } while (again);
    busy = false;
    document.body.ariaBusy = "false";
  };
  return () => {
    again = true;
    if (!busy) {
      void run();
    }
  };
}

export function showFailure(status: HTMLElement, error: unknown): void {
  status.textContent = error instanceof Error ? error.message : String(error);
  status.classList.add("error");
}
