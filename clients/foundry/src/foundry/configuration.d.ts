import type { Atlas } from "../atlas.js";
import type { Campaign } from "../campaign.js";
import type { api } from "../main.js";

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
    "leygate.atlases": Record<string, Atlas>;
    "leygate.campaigns": Record<string, Campaign>;
  }
  namespace Hooks {
    interface HookConfig {
      getSceneControlButtons: (controls: Record<string, foundry.applications.ui.SceneControls.Control>) => void;
    }
  }
}
