// The pane that holds the chart: its modes, its hint and its size.
import { useSignal } from "@preact/signals";
import { type AnyPlace, stopsOf } from "leygate-client";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { drawn, switchMode } from "../map/drafts.js";
import { isMoving } from "../map/StarEditor.js";
import { Problem } from "../parts/Problem.js";
import { Switch } from "../parts/Switch.js";
import { isCrowded, isVeiled, type Mode, mode, rules, scene, ship } from "../state/desk.js";
import { isPickingCalls, shownPlan, usablePlace } from "../trip/plan.js";
import { drawing, layout } from "./drawing.js";
import { Finder } from "./Finder.js";
import { centreOf, type Point } from "./geometry.js";
import { Legend } from "./Legend.js";
import type { Box, Drawing } from "./Picture.js";
import { Sky } from "./Sky.js";
import { useView } from "./view.js";

const ZOOM_STEP = 1.4;
/** Below this no name can be read, so a very large map starts out scrolling. */
const LEAST_SCALE = { desk: 0.45, phone: 0.3 };
const NARROW = 500;
const LEGEND_MARGIN = 20;
/** Of the height of a phone, so that the cards begin on its first screen. */
const PHONE_SHARE = 0.36;
/** On a crowded sector the names have no room to grow, so it is drawn larger. */
const CROWDED_SCALE = 0.7;

/** For placing stars: a whole sector of 8 by 10 hexes, and a hex more around what is there. */
function withRoom({ x, y, width, height }: Box): Box {
  const [right, bottom] = centreOf({ col: 7, row: 9 }, layout.value);
  const [left, top] = [Math.min(x, -56), Math.min(y, -56)];
  return {
    x: left,
    y: top,
    width: Math.max(x + width + 60, right + 56) - left,
    height: Math.max(y + height + 30, bottom + 56) - top,
  };
}

function withoutLegend({ root, box }: Drawing): Box {
  const firstWords = root.querySelector(".legend > :nth-child(2)");
  return firstWords ? { ...box, height: Number(firstWords.getAttribute("y")) - LEGEND_MARGIN - box.y } : box;
}

function hint(): string {
  const noun = rules.value?.noun ?? "";
  if (mode.value === "stars") {
    return isMoving.value
      ? "Click the hex to move the star to."
      : "Click an empty hex to add a star, or a star to change it.";
  }
  if (mode.value === "connections") {
    if (stopsOf(drawn.value).length > 1)
      return `Save the ${noun} when it is right. To take a star off, click it again.`;
    return drawn.value.stops
      ? `Click the stars that a ${noun} passes, in order.`
      : `Click the two stars that a ${noun} joins.`;
  }
  if (ship.value?.pending) return "The voyage waits for a roll.";
  const { origin, destination } = shownPlan.value;
  if (!origin && !isVeiled(ship.value?.location)) return "Click the star where the ship is.";
  if (isPickingCalls.value) return "Click each star that the ship calls at.";
  return destination ? "Click another star to go there instead." : "Now click where it is bound.";
}

/** The room that the chart has. On a phone its box has no height of its own, but follows the picture. */
function useRoom(frame: RefObject<HTMLElement | null>) {
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const measure = () => {
      const height = matchMedia("(min-width: 60rem)").matches ? element.offsetHeight : PHONE_SHARE * innerHeight;
      setRoom({ width: element.offsetWidth - 1, height: height - 1 });
    };
    measure();
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    return () => observer.disconnect();
  }, [frame]);
  return room;
}

export function Chart() {
  const frame = useRef<HTMLDivElement>(null);
  const room = useRoom(frame);
  const zoom = useSignal(1);
  const { result: picture, error, isWaiting } = drawing.value;
  const isPlacing = mode.value === "stars";
  const isNarrow = room.width < NARROW;
  const box = useMemo(() => {
    if (!picture) return undefined;
    const sky = withoutLegend(picture);
    if (isPlacing) return withRoom(sky);
    // Names that have grown need a wider margin.
    return isNarrow ? { ...sky, x: sky.x - 30, width: sky.width + 60 } : sky;
  }, [picture, isPlacing, isNarrow]);
  const fit = box ? Math.min(room.width / box.width, room.height / box.height, 1.4) : 1;
  const leastScale = isCrowded.value ? CROWDED_SCALE : LEAST_SCALE[isNarrow ? "phone" : "desk"];

  const usualScale = Math.max(fit, leastScale);
  const scale = usualScale * zoom.value;
  const { lookAt, onScroll } = useView(frame, box, scale);
  const [sought, setSought] = useState<Point>();
  // What was sought may be hidden now.
  const secrecy = scene.value;
  useLayoutEffect(() => setSought(undefined), [secrecy]);

  const pointOf = ({ system, hex, between }: AnyPlace) => {
    return hex ? centreOf(hex, layout.value) : picture?.stars.get(system ?? between?.origin ?? "");
  };
  // A chart that scrolls follows the ship, but only when it has moved.
  const location = usablePlace(ship.value?.location);
  const followed = useRef<string>("");
  useLayoutEffect(() => {
    const point = location && pointOf(location);
    if (!point || !room.width || followed.current === point.join()) return;
    followed.current = point.join();
    lookAt(point);
  });

  const show = (place: AnyPlace) => {
    const point = pointOf(place);
    setSought(point);
    if (point) lookAt(point);
  };
  const zoomBy = (factor: number) => {
    // However large the map, all of it can be seen.
    const least = Math.min(ZOOM_STEP ** -4, fit / usualScale);
    zoom.value = Math.min(Math.max(zoom.value * factor, least), ZOOM_STEP ** 4);
  };
  const modes: [Mode, string][] = [
    ["plan", "Plan a trip"],
    ["stars", "Stars"],
  ];
  if (rules.value?.connections) modes.push(["connections", rules.value.connections.label]);
  return (
    <section id="chart-pane" aria-label="Chart">
      <div class="row">
        <Switch
          label="What a click on the chart does"
          options={modes}
          value={mode.value}
          onChoose={(next) => void switchMode(next)}
        />
        <button data-repeats aria-label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)}>
          −
        </button>
        <button data-repeats aria-label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)}>
          +
        </button>
      </div>
      <div class="row" id="guide">
        <p id="hint" role="status">
          {hint()}
        </p>
        <Finder key={secrecy} onFound={show} />
      </div>
      <div id="chart" ref={frame} data-mode={mode.value} aria-busy={isWaiting} onScroll={onScroll}>
        {picture && box && <Sky picture={picture} box={box} scale={scale} sought={sought} />}
        {!picture && !error && <p class="quiet">Drawing the chart…</p>}
        <Problem error={error} />
      </div>
      {picture && <Legend picture={picture} />}
    </section>
  );
}
