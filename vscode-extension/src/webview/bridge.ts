import type {
  Answer,
  Arguments,
  Arrival,
  Command,
  HostLine,
  Move,
  Notice,
  PageMessage,
} from "../protocol";
import { element, rememberFocus } from "./dom";

const api = acquireVsCodeApi<Record<string, string>>();
const waiting = new Map<number, { resolve(body: unknown): void; reject(error: Error): void }>();
let lastId = 0;

function post(message: PageMessage): void {
  api.postMessage(message);
}

export function request<C extends Command>(command: C, args: Arguments<C>): Promise<Answer<C>> {
  const id = ++lastId;
  post({ kind: "request", id, command, args });
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
}

/** A line in which a page says how its last move went, until the next. */
export class Mover {
  readonly note = element("p", { className: "note", role: "status" });
  private isMoving = false;

  move<C extends Move>(command: C, args: Arguments<C>): void {
    const id = ++lastId;
    this.isMoving = true;
    this.say("");
    post({ kind: "move", id, command, args });
    waiting.set(id, {
      resolve: ({ note = "", stayed }: Arrival) => this.arrive(note, stayed),
      reject: ({ message }) => this.arrive(message, true),
    });
  }

  /** The run moves. If that is not this page's doing, its note is out of date. */
  running(): void {
    if (!this.isMoving) {
      this.say("");
    }
  }

  private arrive(text: string, stayed: boolean): void {
    this.isMoving = false;
    this.say(text);
    this.note.classList.toggle("stayed", stayed);
  }

  private say(text: string): void {
    this.note.textContent = text;
  }
}

/** The host's line, which opens if its file is here. */
export function hostLine(line: HostLine | undefined): HTMLElement {
  if (!line?.path) {
    return element("span", { className: "line" }, line?.place ?? "");
  }
  const onclick = (event: Event) => {
    event.stopPropagation();
    post({ kind: "open", line });
  };
  return element("a", { className: "line", title: line.path, onclick }, line.place);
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

/** Gives a control the value that the user left it with, and keeps each new one. */
export function remember(name: string, control: HTMLInputElement): void {
  const isBox = control.type === "checkbox";
  if (isBox) {
    control.checked = choices.get(name) === "true";
  } else {
    control.value = choices.get(name) ?? "";
  }
  control.addEventListener("input", () =>
    choices.set(name, isBox ? String(control.checked) : control.value),
  );
}

/** What the user chose, which outlasts the page's being hidden. */
export const choices = {
  get: (name: string): string | undefined => api.getState()?.[name],
  set: (name: string, value: string): void =>
    void api.setState({ ...api.getState(), [name]: value }),
};

/**
 * Makes a function that loads the page's content. Calls that come during a load are folded into
 * one more, so that fast stepping or scrolling never queues up work in the adapter. While the
 * last load has failed, the old content is hidden.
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
        document.body.classList.remove("failed");
      } catch (error) {
        // A request that the user's next move overtook is no failure.
        if (!again) {
          status.textContent = error instanceof Error ? error.message : String(error);
          status.classList.add("error");
          document.body.classList.add("failed");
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
