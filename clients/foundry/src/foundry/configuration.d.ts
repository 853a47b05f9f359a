import type { Desk } from "../desk.js";
import type { api } from "../main.js";
import type { OldAtlas, OldCampaign } from "../migration.js";
import type { Question } from "./players.js";

declare global {
  namespace CONFIG {
    interface Queries {
      "leygate.throw": (question: Question) => Promise<number[] | null>;
      "leygate.withdraw": (question: { id: string }) => Promise<null>;
    }
  }
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
  interface RequiredModules {
    leygate: true;
  }
  interface ModuleConfig {
    leygate: { api: typeof api };
  }
  interface SettingConfig {
    "core.messageMode": string | null;
    "leygate.playersThrow": boolean;
    "leygate.desks": Record<string, Desk>;
    "leygate.atlases": Record<string, OldAtlas>;
    "leygate.campaigns": Record<string, OldCampaign>;
  }
  namespace Hooks {
    interface HookConfig {
      getSceneControlButtons: (controls: Record<string, foundry.applications.ui.SceneControls.Control>) => void;
    }
  }
}
