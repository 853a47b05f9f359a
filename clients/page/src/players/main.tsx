// The players' screen: the chart, the ship and the voyage, as the GM's window sends them.
import { signal } from "@preact/signals";
import { render } from "preact";

import { readDrawing, toNodes, viewBoxOf } from "../chart/Picture.js";
import { Paper } from "../log/Paper.js";
import { CHANNEL, type Message, type PlayersView } from "./view.js";

const view = signal<PlayersView | null>(null);
const channel = new BroadcastChannel(CHANNEL);

channel.onmessage = ({ data }: MessageEvent<Message>) => {
  if (data === "who") channel.postMessage("hello" satisfies Message);
  else if (data !== "hello") view.value = data.view;
};
channel.postMessage("hello" satisfies Message);

function Chart({ svg }: { svg: string }) {
  const { root, box } = readDrawing(svg);
  return (
    <svg role="img" aria-label="Star chart" viewBox={viewBoxOf(box)}>
      {toNodes(root)}
    </svg>
  );
}

function Screen() {
  const { sector, svg, ship, voyage } = view.value ?? {};
  return (
    <main id="players">
      <div class="sky">{svg && <Chart svg={svg} />}</div>
      <div class="side" aria-live="polite" tabIndex={0}>
        <h1>{ship?.name ?? "Leygate"}</h1>
        {!ship && <p>This screen follows the GM's window. Open a campaign there, in this browser.</p>}
        {ship && (
          <section class="panel" aria-label="The ship now">
            <p class="outcome">{ship.place}</p>
            <p>
              <b>{ship.date}</b> <span class="quiet">{sector}</span>
            </p>
            <p>{ship.facts.join(" · ")}</p>
          </section>
        )}
        {voyage && <Paper telling={voyage} />}
      </div>
    </main>
  );
}

render(<Screen />, document.body);
