// Why a call got no reply. A browser gives a page one error for every cause, so this works it out afterwards.
import type { Phrase } from "./foundry/words.js";

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;
const LOCAL_NETWORK =
  /^(.+\.local|10(\.\d+){3}|(192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[f([cd][\da-f]|e[89ab])[\da-f]:.+)$/;
/** Names that routers hand out. They are local, but a browser makes no exception for them on an HTTPS page. */
const HOME_NAME = /^[\w-]+$|\.(lan|home|home\.arpa|internal)$/;

/** As far as the host's name tells. Any other name may lead anywhere. */
type Space = "loopback" | "local" | "other";

export async function whyUnreachable(address: string): Promise<Phrase[]> {
  if (await answers(address)) return ["mend.cors"];
  const { protocol, hostname } = new URL(address);
  const space = spaceOf(hostname);
  const permission = await localAccess(space);
  if (location.protocol === "https:" && protocol === "http:") {
    // Only a browser that asks for local access lets an HTTPS page call the local network over HTTP.
    if (space === "other" || (space === "local" && !permission)) return ["mend.mixedContent"];
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing else marks every browser built on Safari.
    if (navigator.vendor.startsWith("Apple")) return ["mend.safari"];
  }
  const block = localBlock(permission);
  if (!block) return ["mend.unreachable"];
  return space === "other" ? ["mend.unreachable", "mend.ifLocal", block] : [block];
}

/** A call waits for as long as the browser's question is open. */
export async function whySlow(address: string): Promise<Phrase[]> {
  const permission = await localAccess(spaceOf(new URL(address).hostname));
  if (localBlock(permission) === "mend.notAllowedYet") return ["mend.timeout", "mend.ifLocal", "mend.notAllowedYet"];
  return ["mend.timeout"];
}

/** What keeps this page from calling a local address. Only a page from the internet is held back. */
function localBlock(permission: PermissionState | undefined): Phrase | undefined {
  if (!permission || spaceOf(location.hostname) !== "other" || HOME_NAME.test(location.hostname)) return undefined;
  if (!isSecureContext) return "mend.insecurePage";
  if (permission === "denied") return "mend.denied";
  return permission === "prompt" ? "mend.notAllowedYet" : undefined;
}

function spaceOf(hostname: string): Space {
  if (LOOPBACK.test(hostname)) return "loopback";
  return LOCAL_NETWORK.test(hostname) ? "local" : "other";
}

/** Undefined in a browser that has no such permission. */
async function localAccess(space: Space): Promise<PermissionState | undefined> {
  // Chrome had one permission for both at first.
  for (const name of [space === "loopback" ? "loopback-network" : "local-network", "local-network-access"]) {
    try {
      return (await navigator.permissions.query({ name: name as PermissionName })).state;
    } catch {
      // The browser does not know this name.
    }
  }
  return undefined;
}

/** This request is exempt from CORS, so it fails only if nothing is there or the browser holds it back. */
function answers(address: string): Promise<boolean> {
  const url = `${address.replace(/\/+$/, "")}/healthz`;
  return fetch(url, { mode: "no-cors", signal: AbortSignal.timeout(5000) }).then(
    () => true,
    () => false,
  );
}
