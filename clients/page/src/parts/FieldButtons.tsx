// Buttons that lead from a piece of advice to the control that it is about.
import { fieldsNamedIn } from "./prose.js";

/** Each control is named by its JSON Pointer in a request. */
function controlAt(pointer: string): HTMLElement | null {
  return document.querySelector(`[name="${CSS.escape(pointer)}"][data-label]`);
}

export function goToControl(pointer: string): void {
  const control = controlAt(pointer);
  for (let fold = control?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  control?.focus();
}

/** A text may name a field with or without the object that holds it. */
export function pointersIn(text: string): string[] {
  const paths = fieldsNamedIn(text).map((path) => path.replaceAll(".", "/"));
  return paths.flatMap((path) => ["", "/ship", "/navigator", "/houseRules"].map((owner) => `${owner}/${path}`));
}

/** Only for the controls that the page has now. */
export function FieldButtons({ pointers }: { pointers: string[] }) {
  return (
    <>
      {[...new Set(pointers)].map((pointer) => {
        const label = controlAt(pointer)?.dataset.label;
        return (
          label && (
            <button key={pointer} type="button" onClick={() => goToControl(pointer)}>
              Change: {label}
            </button>
          )
        );
      })}
    </>
  );
}
