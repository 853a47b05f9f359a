// The service's own Python package, in a worker of this browser. `scripts/standalone` writes its files.
import { EngineError } from "./errors.js";

interface Job {
  operation: string;
  body: string;
  timeoutMs: number;
  resolve: (reply: string) => void;
  reject: (reason: unknown) => void;
}

/** It loads when it is first needed, and does one job at a time. Give it to `Leygate` in place of an address. */
export class Engine {
  /** Of the folder of its files. */
  readonly address: string;

  readonly #onLoading: (isLoading: boolean) => void;
  #worker?: Worker;
  #isReady = false;
  #waiting: Job[] = [];
  #running?: Job;
  #timer?: ReturnType<typeof setTimeout>;

  /** Loading takes some seconds, which `onLoading` should tell the user of. */
  constructor(folder: string | URL, onLoading: (isLoading: boolean) => void = () => undefined) {
    this.address = new URL(folder, location.href).href.replace(/\/+$/, "");
    this.#onLoading = onLoading;
  }

  /** Begins to load it, ahead of the first call. */
  start(): void {
    if (this.#worker) return;
    this.#worker = new Worker(`${this.address}/worker.js`, { type: "module" });
    this.#worker.onmessage = ({ data }: MessageEvent<string>) => this.#hear(data);
    this.#worker.onerror = ({ message }) => this.#fail(message);
    this.#onLoading(true);
  }

  /** The body of the reply. The time counts from when the job begins, so not while it loads or waits its turn. */
  answer(operation: string, body: string, timeoutMs: number, signal?: AbortSignal): Promise<string> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job: Job = { operation, body, timeoutMs, resolve, reject };
      // A job that has begun runs on, since to end the worker would cost more.
      signal?.addEventListener("abort", () => {
        this.#waiting = this.#waiting.filter((other) => other !== job);
        job.reject(signal.reason);
      });
      this.#waiting.push(job);
      this.start();
      this.#runNext();
    });
  }

  #hear(message: string): void {
    if (this.#isReady) {
      this.#endJob()?.resolve(message);
    } else {
      this.#isReady = true;
      this.#onLoading(false);
    }
    this.#runNext();
  }

  #runNext(): void {
    if (!this.#isReady || this.#running) return;
    this.#running = this.#waiting.shift();
    if (!this.#running) return;
    const { operation, body, timeoutMs } = this.#running;
    this.#timer = setTimeout(() => this.#restart(`That took over ${timeoutMs / 1000} seconds`), timeoutMs);
    this.#worker?.postMessage({ operation, body });
  }

  #endJob(): Job | undefined {
    const job = this.#running;
    clearTimeout(this.#timer);
    this.#running = undefined;
    return job;
  }

  #fail(cause: string | undefined): void {
    if (this.#isReady) {
      this.#restart("That was too much for this browser's memory");
      return;
    }
    this.#stop();
    this.#onLoading(false);
    const advice = "Check that its files are all there, use a current browser, and try again.";
    const error = new EngineError(`The engine did not load from ${this.address}. ${advice}`, { cause });
    for (const job of this.#waiting.splice(0)) job.reject(error);
  }

  /** Only the running job is lost, as the engine keeps nothing from one to the next. */
  #restart(why: string): void {
    const advice = "Try a shorter trip or a smaller map.";
    this.#endJob()?.reject(new EngineError(`${why}, so it was stopped, and nothing has changed. ${advice}`));
    this.#stop();
    this.start();
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#isReady = false;
  }
}
