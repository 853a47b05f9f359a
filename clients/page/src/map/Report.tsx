// What the map holds, and how the last import went.
import { count, type Remark, words } from "leygate-client";

import { Problem } from "../parts/Problem.js";
import { prose } from "../parts/prose.js";
import { campaign, rules, showHidden, shownMap, veiled } from "../state/desk.js";

import { connectionsOf } from "./edits.js";
import { importProblem, isImporting, isReportOpen } from "./importing.js";

function census(): string {
  const regions = shownMap.value.systems.flatMap((system) => system.regions ?? []);
  const counts = [
    count(shownMap.value.systems.length, "system"),
    count(regions.length, "region"),
    count(regions.flatMap((region) => region.sites ?? []).length, "site"),
  ];
  const { connections, noun = "" } = rules.value ?? {};
  if (connections) counts.push(count(connectionsOf(shownMap.value, connections.name).length, noun));
  return counts.join(", ");
}

function Remarks({ code, remarks }: { code: string; remarks: Remark[] }) {
  return (
    <details open={remarks.length <= 5}>
      <summary>
        {code === "guess" ? "Guesses" : words(code)} ({remarks.length})
      </summary>
      <ul tabIndex={0}>
        {remarks.map(({ file, row, text }, at) => (
          <li key={at}>
            {prose(text)} <span class="quiet">{row ? `${file}, row ${row}` : file}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}

export function Report() {
  const remarks = (campaign.value?.report ?? []).filter(
    ({ hidden, text }) => showHidden.value || !(hidden || veiled.value.areIn(text)),
  );
  const codes = [...new Set(remarks.map(({ code }) => code))];
  return (
    <details
      class="panel"
      id="report"
      open={isReportOpen.value}
      onToggle={(event) => (isReportOpen.value = event.currentTarget.open)}
    >
      <summary>
        Import report <span class="quiet">{census()}</span>
      </summary>
      {codes.map((code) => (
        <Remarks key={code} code={code} remarks={remarks.filter((remark) => remark.code === code)} />
      ))}
      {showHidden.value && !codes.length && <p>No remarks.</p>}
      {!showHidden.value && <p class="quiet">Remarks that tell of hidden things are listed only with Show hidden.</p>}
    </details>
  );
}

export function ImportStatus() {
  return (
    <div id="import-status">
      {isImporting.value && <p class="notice">Reading the map…</p>}
      <Problem error={importProblem.value}>
        <button onClick={() => (importProblem.value = null)}>Dismiss</button>
      </Problem>
    </div>
  );
}
