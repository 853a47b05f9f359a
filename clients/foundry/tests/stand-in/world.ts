// What a Foundry server keeps, and sends to every player. Here it lives in localStorage, to outlast a reload.
export interface ItemData {
  id: string;
  name: string;
  type: string;
  system: object;
  /** Of a `mythras` skill. */
  totalVal?: number;
}

export interface ActorData extends ItemData {
  items: ItemData[];
  hasPlayerOwner?: boolean;
  /** The ids of the users who own it. */
  owners?: string[];
}

export interface UserData {
  id: string;
  name: string;
  active: boolean;
  /** The id of their own actor. */
  characterId?: string;
}

export interface Message {
  content?: string;
  flavor?: string;
  formula?: string;
  seenBy?: string;
  speaker?: { alias: string };
}

export interface World {
  id: string;
  generation: 13 | 14;
  system: string;
  isGM: boolean;
  time: number;
  actors: ActorData[];
  /** A token that is not linked has a sheet of its own. */
  tokens: { actorId: string; name: string; own?: ActorData }[];
  messages: Message[];
  settings: Record<string, string>;
  /** The faces that Foundry's dice will show, in order. */
  dice: number[];
  /** What dialogs have asked, and what the GM will answer, in order. */
  questions: string[];
  answers: boolean[];
  /** The players. */
  users: UserData[];
  /** All that has been sent to them by `User#query`. */
  queries: { to: string; name: string; data: unknown }[];
  /** A query's timeout is cut to this, if it is given. */
  longestWaitMs?: number;
  notifications: string[];
  /** What the server does with a request to advance the time, once it has the request. */
  clock: "answers" | "refuses" | "neverAnswers";
}

export function readWorld(): World {
  return JSON.parse(localStorage.getItem("world") ?? "") as World;
}

export function changeWorld<Result>(change: (world: World) => Result): Result {
  const world = readWorld();
  const result = change(world);
  localStorage.setItem("world", JSON.stringify(world));
  return result;
}

/** A change that takes a trip to the server. */
export async function request(change: (world: World) => unknown): Promise<void> {
  await fetch("/");
  changeWorld(change);
}
