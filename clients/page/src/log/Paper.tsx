import type { ComponentChildren } from "preact";

import type { Telling } from "./telling.js";

interface Props {
  telling: Telling;
  /** What needs the GM now. It stands before the timeline. */
  children?: ComponentChildren;
  /** What is not read aloud. It comes last. */
  working?: ComponentChildren;
}

/** An entry on a printed sheet. */
export function Paper({ telling, children, working }: Props) {
  const { status, caption, heading, outcome, journey, calls, steps } = telling;
  return (
    <div class={`paper log ${status}`}>
      <p class="quiet">{caption}</p>
      <h2 tabIndex={-1}>{heading}</h2>
      <p class="outcome">{outcome}</p>
      {journey && <p class="totals">{journey}</p>}
      {calls.length > 0 && (
        <ol class="made" aria-label="Calls made">
          {calls.map((call, at) => (
            <li key={at}>{call}</li>
          ))}
        </ol>
      )}
      {children}
      {steps.length > 0 && <h3>Timeline</h3>}
      <ol class="timeline">
        {steps.map(({ clock, text }, at) => (
          <li key={at}>
            <span class="quiet">{clock}</span>
            <span>{text}</span>
          </li>
        ))}
      </ol>
      {working}
    </div>
  );
}
