// The parts of the page, and which of them are on show.
import { type Campaign, isBound, type Rules } from "leygate-client";

import { Chart } from "./chart/Chart.js";
import { jobsWithoutMap, NoMap } from "./crossing/NoMap.js";
import { withoutMap } from "./crossing/state.js";
import { chooseFiles, Header } from "./Header.js";
import { Log } from "./log/Log.js";
import { OpenEntry } from "./log/OpenEntry.js";
import { openEntry, showEntry } from "./log/rolling.js";
import { ConnectionEditor } from "./map/ConnectionEditor.js";
import { strayForms, switchMode } from "./map/drafts.js";
import { openExample, startBlank } from "./map/importing.js";
import { ImportStatus, Report } from "./map/Report.js";
import { StarEditor } from "./map/StarEditor.js";
import { Calls } from "./parts/Calls.js";
import { download } from "./parts/download.js";
import { HouseRules } from "./parts/HouseRules.js";
import { downloadCampaign, DownloadReminder } from "./parts/Keeping.js";
import { Question } from "./parts/Question.js";
import { Encounters } from "./ship/Encounter.js";
import { Port } from "./ship/Port.js";
import { Quote } from "./ship/Quote.js";
import { newShip, ShipBar, ShipForm } from "./ship/Ship.js";
import { campaign, kept, mode, rules, ship } from "./state/desk.js";
import { engine, isDown, isLoading } from "./state/service.js";
import { OwnLegs, ownLegs, setOwnLegs } from "./trip/OwnLegs.js";
import { shownPlan } from "./trip/plan.js";
import { Routes } from "./trip/Routes.js";
import { Trip } from "./trip/Trip.js";

const SAMPLE_SHEETS: Record<string, string | undefined> = { leyLines: "ley-lines.csv", gates: "gates.csv" };
const MANUAL = "static/page/manual.html";

function Welcome({ ruleset }: { ruleset: Rules }) {
  const sheet = SAMPLE_SHEETS[ruleset.connections?.name ?? ""];
  return (
    <section id="welcome">
      <h2>Where is the ship bound?</h2>
      <p>{ruleset.description.replaceAll("`", "")}</p>
      <p class="no-map">
        No map needed:{" "}
        {Object.entries(jobsWithoutMap()).map(([label, begin]) => (
          <button key={label} onClick={begin}>
            {label}
          </button>
        ))}
      </p>
      <div class="dropzone">
        <p>
          Drop your sector here: a Sectors Without Number export, a Traveller sector, a spreadsheet, a Leygate map or a
          saved campaign.
        </p>
        <button class="primary" onClick={chooseFiles}>
          Choose files
        </button>
        <button onClick={() => void startBlank()}>Start a blank sector</button>
        {ruleset.exampleMap && <button onClick={() => void openExample()}>Open an example</button>}
      </div>
      <p>
        Read <a href={MANUAL}>the manual</a>, or start from a sample sheet of{" "}
        <a href="static/page/systems.csv" download>
          systems
        </a>
        {sheet && (
          <>
            {" "}
            and one of{" "}
            <a href={`static/page/${sheet}`} download>
              {ruleset.noun}s
            </a>
          </>
        )}
        .
      </p>
      <p class="quiet">
        Your campaign is kept in this browser. {engine ? "Nothing is sent anywhere." : "The service stores nothing."}
      </p>
    </section>
  );
}

function Bridge({ open }: { open: Campaign }) {
  const chosen = ship.value;
  if (!chosen) return <button onClick={newShip}>Add a ship</button>;
  const props = { campaign: open, ship: chosen };
  const canWriteLegs = shownPlan.value.origin && !isBound(shownPlan.value) && !ownLegs.value;
  return (
    <>
      <ShipBar {...props} />
      {openEntry.value && <OpenEntry key={openEntry.value.id} campaign={open} entry={openEntry.value} />}
      {!chosen.pending && <Trip key={chosen.id} ship={chosen} />}
      {!chosen.pending && (ownLegs.value ? <OwnLegs legs={ownLegs.value} /> : <Routes ship={chosen} />)}
      {!chosen.pending && canWriteLegs && (
        <div class="row launch">
          <button onClick={() => setOwnLegs([])}>Write legs by hand</button>
        </div>
      )}
      <ShipForm {...props} />
      {!chosen.pending && <Port ship={chosen} />}
      <Log campaign={open} shipId={chosen.id} />
      {!chosen.pending && <Encounters {...props} />}
      <Quote />
      <HouseRules campaign={open} />
    </>
  );
}

function Desk({ open, ruleset }: { open: Campaign; ruleset: Rules }) {
  return (
    <>
      <Chart />
      <div id="panels">
        <DownloadReminder />
        {strayForms.value.map(({ id, noun, open: openForm }) => (
          <p key={id} class="notice">
            A {noun} is not saved yet. Its form is in another tab, or was left open.{" "}
            <button onClick={() => void openForm()}>Open it here</button>
          </p>
        ))}
        {mode.value === "plan" && <Bridge open={open} />}
        {mode.value === "stars" && <StarEditor />}
        {mode.value === "connections" && ruleset.connections && (
          <ConnectionEditor list={ruleset.connections} noun={ruleset.noun} />
        )}
        <Report />
        {!engine && <Calls />}
      </div>
    </>
  );
}

function Warnings() {
  const { isSaved, unreadable } = kept.value;
  const pending = ship.value?.pending;
  const goToRoll = async (id: string) => {
    await switchMode("plan");
    showEntry(id);
  };
  return (
    <div id="warnings" role="status">
      <ImportStatus />
      {isLoading.value && (
        <p class="notice" id="loading">
          Loading the engine, which takes a few seconds…
        </p>
      )}
      {isDown.value && (
        <p class="problem">
          {engine ? "This site" : "The Leygate service"} does not answer. Your campaign is safe, and the page goes on
          when {engine ? "the site" : "the service"} is back.
        </p>
      )}
      {!isSaved && (
        <p class="problem">
          This browser's storage is full or switched off, so your work will not outlast a reload.
          <button onClick={downloadCampaign}>Download the campaign</button>
        </p>
      )}
      {unreadable && !campaign.value && (
        <p class="problem">
          What this browser kept cannot be read. It may be from a later Leygate.
          <button onClick={() => download("unreadable", ".json", unreadable)}>Download it</button>
        </p>
      )}
      {pending && (mode.value !== "plan" || openEntry.value?.id !== pending.id) && (
        <p class="notice">
          A roll is awaited. <button onClick={() => void goToRoll(pending.id)}>Go to the roll</button>
        </p>
      )}
    </div>
  );
}

function Main({ ruleset }: { ruleset: Rules }) {
  if (withoutMap.value) return <NoMap />;
  return campaign.value ? <Desk open={campaign.value} ruleset={ruleset} /> : <Welcome ruleset={ruleset} />;
}

export function App() {
  const ruleset = rules.value;
  return (
    <>
      <Header />
      <Warnings />
      <main key={ruleset?.name}>{ruleset && <Main ruleset={ruleset} />}</main>
      <footer>
        <a href={MANUAL}>Manual</a>{" "}
        {engine ? (
          <>
            <a href="foundry/module.json">Foundry module</a> <a href="static/page/LICENSES.txt">Page licences</a>{" "}
            <a href="engine/LICENSES.txt">Engine licences</a>
          </>
        ) : (
          <>
            <a href="docs">REST reference</a> <a href="graphql">GraphQL</a>
          </>
        )}
      </footer>
      <Question />
    </>
  );
}
