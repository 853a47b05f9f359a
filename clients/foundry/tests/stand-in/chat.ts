// Dice and chat, in which v13 and v14 differ. Both make a message public when they do not know its mode.
import { listen, playerId, send } from "./socket.js";
import { changeWorld, readWorld, request, type Message } from "./world.js";

const ROLL_MODES = { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" };
const MESSAGE_MODES = { public: "public", gm: "gm", blind: "blind", self: "self", ic: "public" };
const isV14 = readWorld().generation === 14;

function applyMode(message: Message, mode?: string | null): Message {
  const modes: Record<string, string> = isV14 ? MESSAGE_MODES : ROLL_MODES;
  return { ...message, seenBy: modes[mode ?? ""] ?? "public" };
}

function deprecated(): never {
  throw new Error("Deprecated since v14.");
}

export const ChatMessage = {
  ...(isV14 ? { applyMode, applyRollMode: deprecated } : { applyRollMode: applyMode }),
  getSpeaker: () => ({ alias: playerId ?? "Gamemaster" }),
  async create(message: Message): Promise<void> {
    if (playerId) send({ kind: "message", message });
    else await request((world) => world.messages.push(message));
  },
};

listen((packet) => packet.kind === "message" && changeWorld((world) => world.messages.push(packet.message)));

/** The faces that a player's dice will show, from `&dice=1,2,3`. */
const playersDice = new URLSearchParams(location.search).get("dice")?.split(",").map(Number);

export const CONFIG = {
  ChatMessage: isV14 ? { modes: MESSAGE_MODES } : {},
  Dice: isV14 ? {} : { rollModes: ROLL_MODES },
  queries: {} as Record<string, (data: unknown) => Promise<unknown>>,
};

export const coreSettings = isV14 ? { rollMode: null, messageMode: "public" } : { rollMode: "publicroll" };

export class Roll {
  dice: { results: { result: number }[] }[] = [];

  constructor(readonly formula: string) {}

  evaluate(): Promise<this> {
    const count = Number(/^(\d+)d\d+(kh\d+)?( [+-] \d+)?$/.exec(this.formula)?.[1]);
    const faces = playersDice?.splice(0, count) ?? changeWorld((world) => world.dice.splice(0, count));
    if (faces.length !== count) throw new Error(`The test has no dice for ${this.formula}.`);
    this.dice = [{ results: faces.map((result) => ({ result })) }];
    return Promise.resolve(this);
  }

  toMessage(message: Message, options: { rollMode?: string; messageMode?: string } = {}): Promise<void> {
    if (isV14 && options.rollMode) deprecated();
    const mode = isV14 ? options.messageMode : options.rollMode;
    return ChatMessage.create(applyMode({ ...message, formula: this.formula }, mode));
  }
}
