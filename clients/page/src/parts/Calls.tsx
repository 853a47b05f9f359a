// The page's calls, as curl commands.
import { effect } from "@preact/signals";
import { type AnyRequest, publicMap, same, secretsOf } from "leygate-client";
import { useRef, useState } from "preact/hooks";

import { Options } from "../forms/controls.js";
import { campaign, rulesetName, showHidden, veiled, wholeMap } from "../state/desk.js";
import { address, calls } from "../state/service.js";
import { cards, chosenRequest } from "../trip/cards.js";

// Once a hidden thing is renamed or deleted, the map no longer says that an earlier call tells of it.
let lastMap = wholeMap.peek();
effect(() => {
  const [before, now] = [lastMap, wholeMap.value];
  lastMap = now;
  if (before === now || !secretsOf(before).words.size) return;
  const lasting = Object.entries(calls.peek()).filter(([, request]) => {
    return !secretsOf(before).outlastIn({ ...request, map: null }, secretsOf(now));
  });
  calls.value = Object.fromEntries(lasting);
});

function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** A map can be longer than one argument may be, so the body is a here-document. Quoted, it expands nothing. */
function curl(operation: string, request: AnyRequest | undefined): string {
  const command = `curl -sS ${quoted(`${address}v1/${operation}`)}`;
  if (!request) return `${command}\n`;
  return `${command} -H 'content-type: application/json' --data-binary @- <<'JSON'\n${JSON.stringify(request)}\nJSON\n`;
}

function mayBeShown(request: AnyRequest): boolean {
  if (request.ruleset !== rulesetName.value) return false;
  if (showHidden.value) return true;
  // A seed foretells the dice to come, so it waits until its entry is in the log and settled.
  const isSettled = campaign.value?.log.some((entry) => {
    return entry.kind !== "correction" && entry.request.seed === request.seed && !entry.result.pending;
  });
  // A call on an earlier map may name what has since been hidden.
  const isOfPublicMap = !request.map || same(request.map, publicMap(wholeMap.value));
  const isOpen = !request.files && !request.includeHidden && isOfPublicMap && !veiled.value.areIn(request);
  return isOpen && (!request.seed || isSettled === true);
}

async function copy(box: HTMLTextAreaElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    box.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Plain HTTP has no clipboard API.
    return document.execCommand("copy");
  }
}

function Command() {
  const [wanted, setWanted] = useState("planRoute");
  const [copied, setCopied] = useState({ command: "", text: "" });
  const box = useRef<HTMLTextAreaElement>(null);
  const [chosen, all] = [chosenRequest.value, cards.value.question];
  const latest = Object.entries({
    ...calls.value,
    ...(chosen && all && { planRoute: chosen, "planRoute, all cards": all }),
  });
  const shown = new Map(latest.filter(([, request]) => mayBeShown(request)));
  const names = [...shown.keys(), "rulesets"];
  const name = names.includes(wanted) ? wanted : (names[0] ?? "");
  const command = curl(name.replace(/,.*/, ""), shown.get(name));
  const press = async () => {
    const isCopied = box.current && (await copy(box.current));
    setCopied({ command, text: isCopied ? "Copied." : "The command is selected: copy it by hand." });
  };
  return (
    <>
      <div class="row">
        <select aria-label="Call" value={name} onChange={(event) => setWanted(event.currentTarget.value)}>
          <Options options={names.map((each) => [each, each])} />
        </select>
        <button onClick={() => void press()}>Copy</button>
        <span role="status">{copied.command === command && copied.text}</span>
      </div>
      <textarea ref={box} readOnly rows={6} aria-label="curl command" value={command} />
      <p class="quiet">
        The latest call of each kind, and the plan of the chosen card. An import, and a voyage that waits for a die, are
        listed only with Show hidden.
      </p>
    </>
  );
}

export function Calls() {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="panel" id="calls" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Copy a call as curl</summary>
      {isOpen && <Command />}
    </details>
  );
}
