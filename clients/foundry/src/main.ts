import { registerQueries } from "./foundry/players.js";
import { campaignStore, isSaved, registerSettings, storedDesk } from "./foundry/storage.js";
import { SetupWindow } from "./foundry/setup-window.js";
import { TravelWindow } from "./foundry/travel-window.js";
import { say } from "./foundry/words.js";
import { migrate } from "./migration.js";
import { connect } from "./service.js";

/** For macros and other modules. */
export const api = {
  open: () => TravelWindow.open(),
  client: () => connect(storedDesk().address),
  // A player may log in on the GM's browser.
  campaign: () => (game.user.isGM ? campaignStore().campaign : null),
  atlas() {
    const campaign = api.campaign();
    return campaign ? { ruleset: campaign.ruleset, map: campaign.map } : undefined;
  },
};

Hooks.once("init", () => {
  registerSettings();
  registerQueries();
  for (const [key, type, icon] of [
    ["setup", SetupWindow, "fa-solid fa-plug"],
    ["travel", TravelWindow, "fa-solid fa-route"],
  ] as const) {
    const words = { name: `LEYGATE.${key}.open`, label: `LEYGATE.${key}.open`, hint: `LEYGATE.${key}.hint` };
    game.settings.registerMenu("leygate", key, { ...words, type, icon, restricted: true });
  }
  game.keybindings.register("leygate", "travel", {
    name: "LEYGATE.travel.title",
    editable: [{ key: "KeyL", modifiers: ["SHIFT"] }],
    restricted: true,
    onDown() {
      void api.open();
      return true;
    },
  });
  game.modules.get("leygate").api = api;
});

Hooks.once("ready", () => {
  if (game.user.isGM) migrate().catch((error: unknown) => ui.notifications.error(String(error)));
});

addEventListener("beforeunload", (event) => {
  if (!isSaved()) event.preventDefault();
});

// The token controls do nothing while there is no scene.
Hooks.on("renderActorDirectory", (_directory, element) => {
  if (!game.user.isGM || element.querySelector(".leygate-open")) return;
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "leygate-open",
    textContent: say("travel.title"),
    onclick: api.open,
  });
  element.querySelector(".header-actions")?.append(button);
});

Hooks.on("getSceneControlButtons", ({ tokens }) => {
  if (!tokens || !game.user.isGM) return;
  tokens.tools.leygate = {
    name: "leygate",
    title: "LEYGATE.travel.title",
    icon: "fa-solid fa-route",
    order: Object.keys(tokens.tools).length,
    button: true,
    onChange: () => void api.open(),
  };
});
