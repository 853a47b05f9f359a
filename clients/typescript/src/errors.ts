import type { Fault, Problem } from "./openapi.js";

/** The codes that every ruleset shares. The set is open: a ruleset adds its own, such as `mustAscend`. */
export type RefusalCode =
  | "invalidRequest"
  | "tooLarge"
  | "invalidMap"
  | "invalidTrip"
  | "unknownPlace"
  | "ambiguousPlace"
  | "noRoute"
  | "invalidRoll"
  | "limitExceeded"
  | "busy"
  | (string & {});

/** Any failure of a call, other than the caller's own abort. */
export class LeygateError extends Error {}

/** The service said no. The message is fit to show to a GM. */
export class RefusalError extends LeygateError {
  override readonly name = "RefusalError";
  readonly status: number;
  readonly code: RefusalCode;
  /** Each fault, with a JSON Pointer into the request. */
  readonly errors: Fault[];
  /** Set when the code is `busy`. */
  readonly retryAfterSeconds: number | undefined;

  constructor(problem: Problem, retryAfterSeconds?: number) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
    this.errors = problem.errors;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

export class TimeoutError extends LeygateError {
  override readonly name = "TimeoutError";

  constructor(url: string, timeoutMs: number) {
    super(`${url} did not answer within ${timeoutMs} ms.`);
  }
}

/** No reply came. In a browser, CORS and mixed content look the same as a service that is down. */
export class UnreachableError extends LeygateError {
  override readonly name = "UnreachableError";

  constructor(url: string, cause: unknown) {
    super(`${url} could not be reached.`, { cause });
  }
}

/** The engine in this browser did not load, or gave a job up. The message is fit to show to a GM. */
export class EngineError extends LeygateError {
  override readonly name = "EngineError";
}

/** Something other than Leygate answered, such as a proxy with its error page. */
export class UnexpectedReplyError extends LeygateError {
  override readonly name = "UnexpectedReplyError";

  constructor(
    url: string,
    readonly status: number,
  ) {
    super(`${url} answered with status ${status}, but not as Leygate does.`);
  }
}
