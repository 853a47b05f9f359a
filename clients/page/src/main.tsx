// Starts the GM's page. The migration comes first, since the other modules read their settings as they load.
import "./state/migration.js";

import { render } from "preact";

import { App } from "./App.js";
import { importFiles } from "./map/importing.js";
import { guardAgainstDoubleClicks } from "./parts/double-clicks.js";
import { keepStorageLasting } from "./parts/Keeping.js";
import { startBroadcast } from "./players/broadcast.js";
import { kept, rules } from "./state/desk.js";
import { engine } from "./state/service.js";

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  if (rules.value) void importFiles([...event.dataTransfer.files]);
});
addEventListener("beforeunload", (event) => {
  if (!kept.value.isSaved) event.preventDefault();
});

engine?.start();
guardAgainstDoubleClicks();
keepStorageLasting();
startBroadcast();
render(<App />, document.body);
