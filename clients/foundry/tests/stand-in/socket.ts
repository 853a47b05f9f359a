// Between the GM's tab and a player's, which is the site with `?user=ID`. Only the GM's changes the world, since two
// tabs may see each other's storage late.
import type { Message } from "./world.js";

type Packet =
  | { kind: "query"; serial: number; user: string; name: string; data: unknown }
  | { kind: "answer"; serial: number; value: unknown }
  | { kind: "message"; message: Message }
  | { kind: "left"; user: string };

export const playerId = new URLSearchParams(location.search).get("user");
const socket = new BroadcastChannel("socket");

export function send(packet: Packet): void {
  socket.postMessage(JSON.parse(JSON.stringify(packet)));
}

export function listen(hear: (packet: Packet) => void): void {
  socket.addEventListener("message", ({ data }: MessageEvent<Packet>) => hear(data));
}
