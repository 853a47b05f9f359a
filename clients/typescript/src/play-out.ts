import type { CallOptions, Leygate } from "./client.js";
import type { PendingRoll } from "./openapi.js";
import type { Operation, RequestOf, ResultOf, Ruleset } from "./operations.js";
import { newSeed } from "./seeds.js";

/** An operation that rolls dice. */
export type RolledOperation = { [O in Operation]: ResultOf<O> extends { seed: string } ? O : never }[Operation];

/** Gives each die's face, or the total of the kept dice without modifiers. */
export type Thrower<Result> = (pending: PendingRoll, soFar: Result) => number[] | number | Promise<number[] | number>;

/** A result that waits for no roll. */
export type Settled<Result> = Result extends { status: infer Status; ship: infer Ship }
  ? Result & { status: Exclude<Status, "awaitingRoll">; pending: null; ship: NonNullable<Ship> }
  : never;

// What the rolled operations have in common, which TypeScript cannot see through a type parameter.
type DiceFields = Pick<RequestOf<RolledOperation>, "seed" | "askFor" | "rolls">;
type Send = (request: DiceFields, options?: CallOptions) => Promise<{ pending: PendingRoll | null }>;

/**
 * Send a request until it is settled, handing each pending roll to the table.
 * Without `askFor` the table throws the checks. Without a `seed` one is drawn, and kept throughout.
 */
export async function playOut<O extends RolledOperation, R extends Ruleset<O>>(
  client: Leygate,
  operation: O,
  request: RequestOf<O, R>,
  throwDice: Thrower<ResultOf<O, R>>,
  options?: CallOptions,
): Promise<Settled<ResultOf<O, R>>> {
  const send = client[operation] as unknown as Send;
  const given = request as DiceFields;
  const seed = given.seed ?? newSeed();
  const askFor = given.askFor ?? ["check"];
  const rolls = [...(given.rolls ?? [])];
  for (;;) {
    const result = await send({ ...given, seed, askFor, rolls }, options);
    if (!result.pending) return result as Settled<ResultOf<O, R>>;
    const { id } = result.pending;
    const thrown = await throwDice(result.pending, result as ResultOf<O, R>);
    rolls.push(typeof thrown === "number" ? { id, total: thrown } : { id, faces: thrown });
  }
}
