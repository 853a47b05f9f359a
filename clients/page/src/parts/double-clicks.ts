/**
 * After the first click of a double click on a button or the chart, the page has changed under the pointer.
 * The second click must not press what is there now. A button that is meant to be pressed again has `data-repeats`.
 */
export function guardAgainstDoubleClicks(): void {
  let isGuarded = false;
  const guard = (event: MouseEvent) => {
    if (event.detail > 1 && isGuarded) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      const { target } = event;
      isGuarded = target instanceof Element && target.closest("button:not([data-repeats]), #chart svg") !== null;
    }
  };
  addEventListener("mousedown", guard, { capture: true });
  addEventListener("click", guard, { capture: true });
}
