import { RefusalError } from "leygate-client";
import type { ComponentChildren } from "preact";

import { isOutage } from "../state/service.js";
import { prose } from "./prose.js";

/** Each control is named by its JSON Pointer in a request. */
function controlAt(pointer: string | undefined): HTMLElement | null {
  return pointer ? document.querySelector(`[name="${CSS.escape(pointer)}"][data-label]`) : null;
}

function reveal(control: HTMLElement): void {
  const folded = control.closest("details");
  if (folded) folded.open = true;
  control.focus();
}

function textsOf(error: unknown): string[] {
  if (isOutage(error)) return ["The service did not answer, so nothing was changed."];
  // The message itself may start with a JSON Pointer.
  if (error instanceof RefusalError && error.errors.length) return error.errors.map(({ detail }) => detail);
  return [error instanceof Error ? error.message : String(error)];
}

/** What went wrong, with a way to the field that it is about. */
export function Problem({ error, children }: { error: unknown; children?: ComponentChildren }) {
  if (!error) return null;
  const control = error instanceof RefusalError ? controlAt(error.errors[0]?.pointer) : null;
  return (
    <p class="problem" role="alert">
      {[...new Set(textsOf(error))].map(prose).join("\n")}
      {control && (
        <button type="button" onClick={() => reveal(control)}>
          Change: {control.dataset.label}
        </button>
      )}
      {children}
    </p>
  );
}
