// Calls to the service or to the engine in this browser, and what happens while there is no answer.
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { type AnyRequest, Engine, EngineError, Leygate, LeygateError, RefusalError } from "leygate-client";

const TIMEOUT_MS = 15_000;
const RETRY_MS = 2_000;
const TYPING_PAUSE_MS = 200;

/** Relative to the page, so that it works behind a path prefix. */
export const address = new URL(".", location.href).href;

export const isLoading = signal(false);
const engineFolder = document.querySelector<HTMLMetaElement>("meta[name=leygate-engine]")?.content;
/** A static site has one, and no server. */
export const engine = engineFolder ? new Engine(engineFolder, (now) => (isLoading.value = now)) : undefined;
// The engine takes up to twice as long as the service.
export const client = new Leygate(engine ?? address, { timeoutMs: engine ? 2 * TIMEOUT_MS : TIMEOUT_MS });

export const isDown = signal(false);
/** The latest request of each operation. */
export const calls = signal<Record<string, AnyRequest>>({});

export function isOutage(error: unknown): boolean {
  if (error instanceof RefusalError) return error.code === "busy";
  // To put the same question to the engine again would end the same way.
  return error instanceof LeygateError && !(error instanceof EngineError);
}

async function awaitRecovery(): Promise<void> {
  isDown.value = true;
  while (isDown.peek()) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    await client.listRulesets({ timeoutMs: 2 * RETRY_MS }).then(
      () => (isDown.value = false),
      () => undefined,
    );
  }
}

export async function watched<Result>(call: Promise<Result>): Promise<Result> {
  try {
    return await call;
  } catch (error) {
    if (isOutage(error) && !isDown.peek()) void awaitRecovery();
    throw error;
  }
}

export function send<Result>(operation: string, request: AnyRequest, signal?: AbortSignal): Promise<Result> {
  calls.value = { ...calls.peek(), [operation]: request };
  return watched(client.call<Result>(operation, request, { signal }));
}

export interface Answer<Question, Result> {
  /** While `isWaiting`, these three are of the question before, so that the page does not jump. */
  question?: Question;
  result?: Result;
  error?: unknown;
  isWaiting: boolean;
}

/**
 * Keeps an answer in step with its question, which is JSON made from signals, or null for none.
 * Only the latest question counts, and one that met an outage is put again when the service is back.
 * An old answer is dropped at once when `scene` changes, as it may show what now must not be shown.
 */
export function answerTo<Question, Result>(
  makeQuestion: () => Question | null,
  ask: (question: Question, signal: AbortSignal) => Promise<Result>,
  scene?: ReadonlySignal<string>,
): ReadonlySignal<Answer<Question, Result>> {
  const text = computed(() => JSON.stringify(makeQuestion()));
  const latest = signal<Omit<Answer<Question, Result>, "isWaiting"> & { text?: string; scene?: string }>({});
  const tries = signal(0);

  effect(() => {
    if (!isDown.value && isOutage(latest.peek().error)) tries.value = tries.peek() + 1;
  });
  const attempt = computed(() => ({ asked: text.value, number: tries.value }));
  effect(() => {
    const { asked } = attempt.value;
    const question = JSON.parse(asked) as Question | null;
    if (question === null) {
      latest.value = { text: asked };
      return;
    }
    const controller = new AbortController();
    const settle = (outcome: { result: Result } | { error: unknown }) => {
      if (!controller.signal.aborted) latest.value = { text: asked, scene: scene?.peek(), question, ...outcome };
    };
    const put = () => {
      ask(question, controller.signal).then(
        (result) => settle({ result }),
        (error: unknown) => settle({ error }),
      );
    };
    const isTyping = document.activeElement?.matches("input[type=number], input[type=text]");
    const timer = setTimeout(put, isTyping ? TYPING_PAUSE_MS : 0);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  });

  return computed(() => {
    const { error, ...answer } = latest.value;
    // An outage is told once, for the whole page.
    if (isOutage(error)) return { isWaiting: true };
    const isWaiting = answer.text !== text.value;
    return isWaiting && answer.scene !== scene?.value ? { isWaiting } : { ...answer, error, isWaiting };
  });
}
