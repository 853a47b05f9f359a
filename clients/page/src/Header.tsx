// The ruleset, the files, and the switches that hold for the whole page.

import { jobsWithoutMap } from "./crossing/NoMap.js";
import { Checkbox } from "./forms/controls.js";
import { putAway } from "./map/drafts.js";
import { importFiles, openExample, startBlank } from "./map/importing.js";
import { download } from "./parts/download.js";
import { downloadCampaign, lastDownload } from "./parts/Keeping.js";
import { ask } from "./parts/Question.js";
import { Switch } from "./parts/Switch.js";
import { tabId } from "./players/broadcast.js";
import { campaign, chosenRuleset, kept, rules, rulesetName, showHidden, wholeMap, withStore } from "./state/desk.js";
import { rulesets } from "./state/rulesets.js";
import { engine } from "./state/service.js";

const PLAYERS = `${engine ? "players.html" : "players"}#${tabId}`;

export function chooseFiles(): void {
  document.getElementById("files")?.click();
}

function takeFiles({ currentTarget }: { currentTarget: HTMLInputElement }): void {
  void importFiles([...(currentTarget.files ?? [])]);
  // Or picking the same file again, once mended, would do nothing.
  currentTarget.value = "";
}

/** With what is in the open form, if that can be saved. */
async function downloadMap(): Promise<void> {
  const detail = "The open form cannot be saved as it is. Download campaign keeps it all the same.";
  if (!(await putAway()) && !(await ask("Download the map without it?", detail, { yes: "Download" }))) return;
  download(wholeMap.value.name ?? "", ".json", `${JSON.stringify(wholeMap.value, null, 2)}\n`);
}

function FileMenu() {
  const items = {
    "Download campaign": downloadCampaign,
    "Download map": downloadMap,
    ...(rules.value && {
      "Import or open": chooseFiles,
      Example: openExample,
      "Blank sector": startBlank,
      ...jobsWithoutMap(),
    }),
  };
  return (
    <>
      <button popovertarget="menu">Files ▾</button>
      <div id="menu" popover="auto" role="group" aria-label="Files">
        {Object.entries(items).map(([label, action]) => (
          <button key={label} popovertarget="menu" popovertargetaction="hide" onClick={() => void action()}>
            {label}
          </button>
        ))}
        <p class="quiet">{lastDownload()}</p>
      </div>
    </>
  );
}

async function switchRuleset(name: string): Promise<void> {
  // A draft that cannot be saved yet is kept with its ruleset.
  await putAway();
  chosenRuleset.value = name;
}

export function Header() {
  const { undoLabel, redoLabel } = kept.value;
  return (
    <header>
      <h1>
        <img src="static/icon.svg" alt="" /> Leygate
      </h1>
      {rulesets.value.length > 0 && (
        <Switch
          label="Ruleset"
          options={rulesets.value.map(({ name, title }) => [name, title])}
          value={rulesetName.value}
          onChoose={(name) => void switchRuleset(name)}
        />
      )}
      {campaign.value && (
        <>
          <FileMenu />
          <a
            class="button"
            href={PLAYERS}
            target="leygate-players"
            onClick={(event) =>
              window.open(PLAYERS, "leygate-players", "popup,width=1200,height=800") && event.preventDefault()
            }
          >
            Players' screen
          </a>
        </>
      )}
      {(campaign.value !== null || showHidden.value) && (
        <div id="show-hidden">
          <Checkbox label="Show hidden" value={showHidden.value} onChange={(on = false) => (showHidden.value = on)} />
        </div>
      )}
      {(campaign.value ?? redoLabel) && (
        <div class="row" id="history">
          <button data-repeats disabled={!undoLabel} onClick={() => withStore((store) => store.undo())}>
            Undo <span>{undoLabel}</span>
          </button>
          <button
            data-repeats
            disabled={!redoLabel}
            title={redoLabel}
            onClick={() => withStore((store) => store.redo())}
          >
            Redo
          </button>
        </div>
      )}
      <input id="files" type="file" multiple hidden onChange={takeFiles} />
    </header>
  );
}
