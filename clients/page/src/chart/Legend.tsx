// The drawing's legend, set below the chart so that it does not scroll away.
import type { Drawing } from "./Picture.js";

/** In the drawing, each entry is a sign or a stroke, and then its words. */
export function Legend({ picture }: { picture: Drawing }) {
  const parts = [...(picture.root.querySelector(".legend")?.children ?? [])];
  const samples = parts.filter((_, at) => at % 2 === 0);
  return (
    <ul id="legend" aria-label="Legend">
      {samples.map((sample, at) => {
        const stroke = sample.getAttribute("stroke");
        const borderTop = stroke && `${sample.getAttribute("stroke-width") ?? 1}px solid ${stroke}`;
        return (
          <li key={at}>
            <span style={{ borderTop, color: sample.getAttribute("fill") }}>{sample.textContent}</span>
            {sample.nextElementSibling?.textContent}
          </li>
        );
      })}
    </ul>
  );
}
