import { RefusalError } from "leygate-client";
import type { ComponentChildren } from "preact";

import { isOutage } from "../state/service.js";
import { FieldButtons, pointersIn } from "./FieldButtons.js";
import { prose } from "./prose.js";

function textsOf(error: unknown): string[] {
  if (isOutage(error)) return ["The service did not answer, so nothing was changed."];
  // The message itself may start with a JSON Pointer.
  if (error instanceof RefusalError && error.errors.length) return error.errors.map(({ detail }) => detail);
  return [error instanceof Error ? error.message : String(error)];
}

/** What went wrong, with a way to the field that it is about. */
export function Problem({ error, children }: { error: unknown; children?: ComponentChildren }) {
  if (!error) return null;
  const texts = [...new Set(textsOf(error))];
  const pointer = error instanceof RefusalError ? error.errors[0]?.pointer : undefined;
  return (
    <p class="problem" role="alert">
      {texts.map(prose).join("\n")}
      <FieldButtons pointers={[pointer ?? "", ...texts.flatMap(pointersIn)]} />
      {children}
    </p>
  );
}
