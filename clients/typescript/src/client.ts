import type { Engine } from "./engine.js";
import { RefusalError, TimeoutError, UnexpectedReplyError, UnreachableError } from "./errors.js";
import type { Catalogue, Problem } from "./openapi.js";
import type { Operation, RequestOf, ResultOf, Ruleset } from "./operations.js";

export interface ClientOptions {
  /** For each call, body included. The default is 30 seconds. */
  timeoutMs?: number;
  /** Sent with each call, say for a proxy that wants a token. */
  headers?: Record<string, string>;
}

export interface CallOptions {
  timeoutMs?: number;
  signal?: AbortSignal;
}

type Method<O extends Operation> = <R extends Ruleset<O>>(
  request: RequestOf<O, R>,
  options?: CallOptions,
) => Promise<ResultOf<O, R>>;

// Implementing this stops the build when the service gains an operation that the client lacks.
type Methods = { [O in Operation]: unknown };

export class Leygate implements Methods {
  /** Find routes, with their exact odds, times and costs. Rolls nothing. */
  readonly planRoute = this.#method("planRoute");
  /** List the systems that a ship can get to. */
  readonly findReach = this.#method("findReach");
  /** Roll a voyage. */
  readonly resolveCrossing = this.#method("resolveCrossing");
  /** Roll an attempt to lock on to a ship. */
  readonly resolveLock = this.#method("resolveLock");
  /** Roll a chase. */
  readonly resolvePursuit = this.#method("resolvePursuit");
  /** Price and time one jump through a gate. */
  readonly quoteGateJump = this.#method("quoteGateJump");
  /** Merge exports, sheets and maps into one map. */
  readonly importMap = this.#method("importMap");
  /** Draw a map as SVG. */
  readonly drawMap = this.#method("drawMap");

  readonly #address: string;
  readonly #engine?: Engine;
  readonly #options: ClientOptions;

  /** Takes the address of a service's root, such as `https://example.org/leygate`, or an engine in this browser. */
  constructor(source: string | Engine, options: ClientOptions = {}) {
    this.#engine = typeof source === "string" ? undefined : source;
    this.#address = typeof source === "string" ? source.replace(/\/+$/, "") : source.address;
    this.#options = options;
  }

  /** The installed rulesets, with their rules, rulings and house rules. */
  async listRulesets(options?: CallOptions): Promise<Catalogue> {
    const path = this.#engine ? "rulesets.json" : "v1/rulesets";
    return (await this.#send(path, "rulesets", undefined, options)) as Catalogue;
  }

  /** The service's OpenAPI document, which has the schemas of every installed ruleset. */
  async openApi(options?: CallOptions): Promise<unknown> {
    return this.#send("openapi.json", "openapi", undefined, options);
  }

  /** Any operation of any installed ruleset, plugins included. The caller says what the result is. */
  async call<Result>(operation: string, request: { ruleset: string }, options: CallOptions = {}): Promise<Result> {
    const body = JSON.stringify(request);
    if (!this.#engine) return (await this.#send(`v1/${operation}`, "rulesVersion", body, options)) as Result;
    const reply = parseObject(await this.#engine.answer(operation, body, this.#timeoutMs(options), options.signal));
    if (isProblem(reply)) throw new RefusalError(reply);
    return reply as Result;
  }

  #timeoutMs(options: CallOptions): number {
    return options.timeoutMs ?? this.#options.timeoutMs ?? 30_000;
  }

  #method<O extends Operation>(operation: O): Method<O> {
    return (request, options) => this.call(operation, request as { ruleset: string }, options);
  }

  /** `mark` is a field that tells Leygate's reply from any other JSON. */
  async #send(path: string, mark: string, body: string | undefined, options: CallOptions = {}): Promise<unknown> {
    const url = `${this.#address}/${path}`;
    const timeoutMs = this.#timeoutMs(options);
    const timeout = AbortSignal.timeout(timeoutMs);
    const signal = options.signal ? AbortSignal.any([options.signal, timeout]) : timeout;
    const headers = new Headers(this.#options.headers);
    if (body) headers.set("content-type", "application/json");
    let response: Response, text: string;
    try {
      response = await fetch(url, { method: body ? "POST" : "GET", headers, body, signal });
      text = await response.text();
    } catch (error) {
      options.signal?.throwIfAborted();
      throw timeout.aborted ? new TimeoutError(url, timeoutMs) : new UnreachableError(url, error);
    }
    const reply = parseObject(text);
    if (response.ok && mark in reply) return reply;
    if (isProblem(reply)) throw new RefusalError(reply, Number(response.headers.get("retry-after")) || undefined);
    throw new UnexpectedReplyError(url, response.status);
  }
}

function parseObject(text: string): object {
  try {
    return Object(JSON.parse(text)) as object;
  } catch {
    return {};
  }
}

function isProblem(reply: object): reply is Problem {
  return "code" in reply && "detail" in reply && "errors" in reply;
}
