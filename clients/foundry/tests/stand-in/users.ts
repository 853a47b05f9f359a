// The players, and queries to their browsers.
import { CONFIG } from "./chat.js";
import { listen, playerId, send } from "./socket.js";
import { changeWorld, readWorld } from "./world.js";

function query(user: string, name: string, data: unknown, timeout: number): Promise<unknown> {
  const serial = changeWorld((world) => world.queries.push({ to: user, name, data }));
  return new Promise((resolve, reject) => {
    if (!(name in CONFIG.queries)) throw new Error(`${name} is not a registered query.`);
    setTimeout(() => reject(new Error("Timed out.")), Math.min(timeout, readWorld().longestWaitMs ?? Infinity));
    listen((packet) => {
      if (packet.kind === "answer" && packet.serial === serial) resolve(packet.value);
      if (packet.kind === "left" && packet.user === user) reject(new Error("The user has disconnected."));
    });
    send({ kind: "query", serial, user, name, data });
  });
}

export const users = {
  get contents() {
    return readWorld().users.map((user) => ({
      ...user,
      isGM: false,
      character: user.characterId ? { id: user.characterId } : null,
      query: (name: string, data: unknown, { timeout }: { timeout: number }) => query(user.id, name, data, timeout),
    }));
  },
};

const user = playerId;
if (user) {
  listen((packet) => {
    if (packet.kind !== "query" || packet.user !== user) return;
    void CONFIG.queries[packet.name]?.(packet.data).then((value) =>
      send({ kind: "answer", serial: packet.serial, value }),
    );
  });
  addEventListener("pagehide", () => send({ kind: "left", user }));
}
