// The drawing, made clickable.
import { useSignal } from "@preact/signals";
import { stopsOf } from "leygate-client";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { shownConnections } from "../map/ConnectionEditor.js";
import { connectionEditor, drawn, starEditor, switchMode, toggleStop } from "../map/drafts.js";
import { isMoving, openStar, pickHex } from "../map/StarEditor.js";
import { Problem } from "../parts/Problem.js";
import { Switch } from "../parts/Switch.js";
import { isVeiled, type Mode, mode, rules, ship, shownMap } from "../state/desk.js";
import { pickSystem, shownPlan } from "../trip/plan.js";
import { drawing, tags } from "./drawing.js";
import { centreOf, hexAt, nearestWithin, nextInDirection, type Point } from "./geometry.js";
import { type Adorn, type Box, type Drawing, toNodes, viewBoxOf } from "./Picture.js";

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOM_STEP = 1.4;
/** The radius of a fingertip, in pixels. */
const FINGER = 22;
/** Below this no name can be read, so a very large map starts out scrolling. */
const LEAST_SCALE = 0.3;
const NARROW = 500;
/** In pixels on the screen. Names are drawn 16 high, and grow to make up for a small chart, as far as they have room. */
const LEAST_NAME = 11;
const MOST_NAME_GROWTH = 2;

function layout(): string {
  return shownMap.value.hexLayout ?? "oddQ";
}

/** For placing stars: a whole sector of 8 by 10 hexes, and a hex more around what is there. */
function withRoom({ x, y, width, height }: Box): Box {
  const [right, bottom] = centreOf({ col: 7, row: 9 }, layout());
  const [left, top] = [Math.min(x, -56), Math.min(y, -56)];
  return {
    x: left,
    y: top,
    width: Math.max(x + width + 60, right + 56) - left,
    height: Math.max(y + height + 30, bottom + 56) - top,
  };
}

function Marks({ stars }: Pick<Drawing, "stars">) {
  const open = mode.value === "stars" ? starEditor.draft?.value : undefined;
  const marks = [...tags.value].flatMap(([id, word]) => {
    const point = open?.hex && open.id === id ? centreOf(open.hex, layout()) : stars.get(id);
    return point ? [{ point, word }] : [];
  });
  return (
    <g class="marks" aria-hidden="true">
      {mode.value === "connections" && <polyline points={marks.map(({ point }) => point.join()).join(" ")} />}
      {marks.map(({ point, word }, at) => (
        <g key={at} transform={`translate(${point.join()})`} class={word === "avoid" ? "avoid" : undefined}>
          <circle r={13} />
          <g class="tag">
            <rect x={-6.5 - 4.5 * word.length} y={-36} width={13 + 9 * word.length} height={21} rx={10} />
            <text y={-20}>{word}</text>
          </g>
        </g>
      ))}
    </g>
  );
}

function pickStar(id: string): void {
  if (mode.value === "plan") pickSystem(id);
  else if (mode.value === "stars") void openStar(id);
  else toggleStop(id);
}

function pickConnection(at: number): void {
  const connection = shownConnections(rules.value?.connections?.name)[at];
  // While stops are being picked, a near miss of a star must not close the draft.
  const isDrawing = connectionEditor.draft?.original === null && stopsOf(drawn.value).length > 0;
  if (connection && !isDrawing && !drawing.value.isWaiting) void connectionEditor.open(connection);
}

function Picture({ picture, box, scale }: { picture: Drawing; box: Box; scale: number }) {
  // The chart is one stop for Tab, and the arrow keys move inside it.
  const [lastStar, setLastStar] = useState("");
  const tabStop = picture.stars.has(lastStar) ? lastStar : [...picture.stars.keys()][0];
  const nodes = useMemo(() => {
    const adorn: Adorn = (element) => {
      if (element.matches(".target")) {
        const star = element.parentElement;
        const tabindex = star?.getAttribute("data-system") === tabStop ? 0 : -1;
        return { attributes: { role: "button", tabindex, "aria-label": star?.querySelector("title")?.textContent } };
      }
      if (element.matches(".connection"))
        return { children: <path class="grip" d={element.querySelector("path")?.getAttribute("d") ?? ""} /> };
      return element.matches(".sky") ? { attributes: box } : undefined;
    };
    return toNodes(picture.root, adorn);
  }, [picture, box, tabStop]);

  const click = (event: MouseEvent) => {
    const [svg, target] = [event.currentTarget as SVGSVGElement, event.target as Element];
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    const line = mode.value === "connections" && target.closest(".connection");
    // Where an empty hex or a line is not meant, a tap that is near a star is on it.
    const near = line || mode.value === "stars" ? undefined : nearestWithin(picture.stars, [x, y], FINGER / scale);
    const id = target.closest(".star")?.getAttribute("data-system") ?? near;
    if (id) {
      setLastStar(id);
      pickStar(id);
    } else if (line) {
      pickConnection([...svg.querySelectorAll(".connection")].indexOf(line));
    } else if (mode.value === "stars") {
      void pickHex(hexAt([x, y], layout()));
    }
  };
  const press = (event: KeyboardEvent) => {
    const id = (event.target as Element).closest(".star")?.getAttribute("data-system");
    const direction = ARROWS[event.key];
    if (!id || !(direction || ["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    const next = (direction && nextInDirection(picture.stars, id, direction)) ?? id;
    setLastStar(next);
    if (!direction) pickStar(id);
    else document.querySelector<SVGElement>(`#chart .star[data-system="${CSS.escape(next)}"] .target`)?.focus();
  };
  const growth = Math.min(Math.max(1, LEAST_NAME / (16 * scale)), MOST_NAME_GROWTH);
  const style = { width: `${Math.floor(box.width * scale)}px`, "--growth": growth };
  return (
    <svg
      role="group"
      aria-label="Star chart"
      class={growth > 1.3 ? "small" : undefined}
      viewBox={viewBoxOf(box)}
      style={style}
      onClick={click}
      onKeyDown={press}
    >
      {nodes}
      <Marks stars={picture.stars} />
    </svg>
  );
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
  return destination ? "Click another star to go there instead." : "Now click where it is bound.";
}

/** The room that the chart has. On a phone its box has no height of its own, but follows the picture. */
function useRoom(frame: RefObject<HTMLElement | null>) {
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const measure = () => {
      const height = matchMedia("(min-width: 60rem)").matches ? element.offsetHeight : 0.8 * innerHeight;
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
    if (!picture || isPlacing) return picture && withRoom(picture.box);
    // Names that have grown need a wider margin.
    return isNarrow ? { ...picture.box, x: picture.box.x - 30, width: picture.box.width + 60 } : picture.box;
  }, [picture, isPlacing, isNarrow]);
  const fit = box ? Math.min(room.width / box.width, room.height / box.height, 1.4) : 1;

  const zoomBy = (factor: number) => {
    const element = frame.current;
    if (!element) return;
    const across = (element.scrollLeft + element.clientWidth / 2) / element.scrollWidth;
    const down = (element.scrollTop + element.clientHeight / 2) / element.scrollHeight;
    zoom.value = Math.min(Math.max(zoom.value * factor, ZOOM_STEP ** -4), ZOOM_STEP ** 4);
    requestAnimationFrame(() => {
      element.scrollTo(
        across * element.scrollWidth - element.clientWidth / 2,
        down * element.scrollHeight - element.clientHeight / 2,
      );
    });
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
        <button aria-label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)}>
          −
        </button>
        <button aria-label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)}>
          +
        </button>
      </div>
      <p id="hint" role="status">
        {hint()}
      </p>
      <div id="chart" ref={frame} data-mode={mode.value} aria-busy={isWaiting}>
        {picture && box && <Picture picture={picture} box={box} scale={Math.max(fit, LEAST_SCALE) * zoom.value} />}
        {!picture && !error && <p class="quiet">Drawing the chart…</p>}
        <Problem error={error} />
      </div>
    </section>
  );
}
