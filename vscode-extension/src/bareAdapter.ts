import { spawn } from "node:child_process";
import { StreamMessageReader, StreamMessageWriter } from "vscode-languageclient/node";
import type { CommandLine } from "./tool";

interface Response {
  request_seq?: number;
  success?: boolean;
  message?: string;
  body?: unknown;
}

/** A debug adapter with no session and no program, which answers requests about files. */
export class BareAdapter {
  private readonly waiting = new Map<number, (response: Response) => void>();
  private readonly writer: StreamMessageWriter;
  private lastSeq = 0;
  private failure: string | undefined;

  constructor({ program, args, env }: CommandLine) {
    const child = spawn(program, args, {
      env: { ...process.env, ...env },
      stdio: ["pipe", "pipe", "ignore"],
    });
    child.on("error", ({ message }) => this.fail(`cannot run ${program}: ${message}`));
    child.on("close", () => this.fail("cldb has ended"));
    // DAP frames its messages as the language server protocol does.
    this.writer = new StreamMessageWriter(child.stdin);
    new StreamMessageReader(child.stdout).listen((message) => this.hear(message as Response));
  }

  get hasEnded(): boolean {
    return this.failure !== undefined;
  }

  async request(command: string, args: object): Promise<unknown> {
    const seq = ++this.lastSeq;
    const response = new Promise<Response>((resolve) => this.waiting.set(seq, resolve));
    await this.writer.write({ seq, type: "request", command, arguments: args } as never);
    const { success, message, body } = await response;
    if (!success) {
      throw new Error(message);
    }
    return body;
  }

  /** It ends when its input closes. */
  close(): void {
    this.writer.end();
  }

  private hear(response: Response): void {
    this.waiting.get(response.request_seq ?? 0)?.(response);
    this.waiting.delete(response.request_seq ?? 0);
  }

  private fail(message: string): void {
    this.failure ??= message;
    this.waiting.forEach((answer) => answer({ message: this.failure }));
    this.waiting.clear();
  }
}
