// The players' screen: the chart, the ship and the voyage, as the GM's window sends them.
import { signal } from "@preact/signals";
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { centreOn, readDrawing, toNodes, viewBoxOf } from "../chart/Picture.js";
import { Paper } from "../log/Paper.js";
import { CHANNEL, type Message, type PlayersView } from "./view.js";

const view = signal<PlayersView | null>(null);
const channel = new BroadcastChannel(CHANNEL);

/** How long a tab may take to answer before it counts as closed. */
const PATIENCE_MS = 2000;

/** The tab that opened this screen has it. Once that is closed, another with the same campaign stands in. */
let following: { tab?: string; ruleset?: string } = {};
let rollCall: number | undefined;

function sayHello(): void {
  channel.postMessage("hello" satisfies Message);
}

/** A tab that closes cannot be relied on to say so. */
function checkTabIsThere(): void {
  if (rollCall !== undefined || !following.tab) return;
  channel.postMessage({ ask: following.tab } satisfies Message);
  rollCall = setTimeout(() => {
    following.tab = undefined;
    sayHello();
  }, PATIENCE_MS);
}

channel.onmessage = ({ data }: MessageEvent<Message>) => {
  if (data === "who") sayHello();
  if (typeof data === "string" || "ask" in data) return;
  const { tab, ruleset } = data;
  const isSameCampaign = ruleset === (following.ruleset ?? ruleset);
  if (tab === location.hash.slice(1) || tab === following.tab || (isSameCampaign && !following.tab)) {
    clearTimeout(rollCall);
    rollCall = undefined;
    following = { tab, ruleset };
    view.value = data.view;
  } else if (isSameCampaign) {
    checkTabIsThere();
  }
};
addEventListener("hashchange", sayHello);
sayHello();

/** Below this the names cannot be read from across a table, so a large chart scrolls, and follows the ship. */
const LEAST_SCALE = 0.75;
/** In the drawing's units: a chart that is no larger, as one of 8 by 10 hexes, is always shown whole. */
const SMALL_CHART = 1200;

function Chart({ svg }: { svg: string }) {
  const { root, box } = readDrawing(svg);
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const follow = () => centreOn(frame.current, ".ship");
    follow();
    addEventListener("resize", follow);
    return () => removeEventListener("resize", follow);
  }, [svg]);
  const isLarge = Math.max(box.width, box.height) > SMALL_CHART;
  const size = isLarge ? { minWidth: box.width * LEAST_SCALE, minHeight: box.height * LEAST_SCALE } : undefined;
  return (
    <div class="sky" ref={frame} tabIndex={0}>
      <svg role="img" aria-label="Star chart" viewBox={viewBoxOf(box)} style={size}>
        {toNodes(root)}
      </svg>
    </div>
  );
}

function Screen() {
  const { sector, svg, ship, voyage } = view.value ?? {};
  return (
    <main id="players">
      {svg ? <Chart svg={svg} /> : <div class="sky" />}
      <div class="side" aria-live="polite" tabIndex={0}>
        <h1>{ship?.name ?? "Leygate"}</h1>
        {!ship && (
          <p>
            This screen follows the GM's window. Open a campaign there, in this browser, and tick “The players' ship”.
          </p>
        )}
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
