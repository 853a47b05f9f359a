// The drawing, made clickable.
import { type MapConnection, stopsOf } from "leygate-client";
import { useMemo, useState } from "preact/hooks";

import { shownConnections } from "../map/ConnectionEditor.js";
import { connectionEditor, drawn, starEditor, toggleStop } from "../map/drafts.js";
import { openStar, pickHex } from "../map/StarEditor.js";
import { mode, rules } from "../state/desk.js";
import { pickSystem } from "../trip/plan.js";
import { drawing, layout, tags } from "./drawing.js";
import { centreOf, hexAt, nearestWithin, nextInDirection, type Point } from "./geometry.js";
import { type Adorn, type Box, type Drawing, toNodes, viewBoxOf } from "./Picture.js";

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** The radius of a fingertip, in pixels. */
const FINGER = 22;
/** In pixels on the screen. Names are drawn 16 high, and grow to make up for a small chart, as far as they have room. */
const LEAST_NAME = 11;
const MOST_NAME_GROWTH = 2;

function Marks({ stars }: Pick<Drawing, "stars">) {
  const open = mode.value === "stars" ? starEditor.draft?.value : undefined;
  const marks = [...tags.value].flatMap(([id, word]) => {
    const point = open?.hex && open.id === id ? centreOf(open.hex, layout.value) : stars.get(id);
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

function pickConnection(at: number, drawnCount: number): void {
  const all = shownConnections(rules.value?.connections?.name);
  const endsOf = (each: MapConnection) => stopsOf(each).toSorted().join();
  // Courses between the same two stars are drawn as one.
  const isFirst = (each: MapConnection) => each === all.find((other) => endsOf(other) === endsOf(each));
  const connection = (all.length === drawnCount ? all : all.filter(isFirst))[at];
  // While stops are being picked, a near miss of a star must not close the draft.
  const isDrawing = connectionEditor.draft?.original === null && stopsOf(drawn.value).length > 0;
  if (connection && !isDrawing && !drawing.value.isWaiting) void connectionEditor.open(connection);
}

interface Props {
  picture: Drawing;
  box: Box;
  scale: number;
  /** What the search box found last. */
  sought: Point | undefined;
}

export function Sky({ picture, box, scale, sought }: Props) {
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
      const lines = [...svg.querySelectorAll(".connection")];
      pickConnection(lines.indexOf(line), lines.length);
    } else if (mode.value === "stars") {
      void pickHex(hexAt([x, y], layout.value));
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
      {sought && <circle key={sought.join()} class="sought" cx={sought[0]} cy={sought[1]} r={26} />}
    </svg>
  );
}
