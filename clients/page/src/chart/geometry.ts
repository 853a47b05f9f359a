// Where things are in the service's drawing. Its hexes have a radius of 48, and hex 0000 is at the origin.
import type { MapSystem } from "leygate-client";

export type Hex = NonNullable<MapSystem["hex"]>;
export type Point = [x: number, y: number];

const RADIUS = 48;
const ACROSS = 1.5 * RADIUS;
const ALONG = Math.sqrt(3) * RADIUS;

export function centreOf({ col, row }: Hex, layout: string): Point {
  const [across, along] = layout.endsWith("Q") ? [col, row] : [row, col];
  const shift = (Math.abs(across % 2) / 2) * (layout.startsWith("odd") ? 1 : -1);
  const point: Point = [across * ACROSS, (along + shift) * ALONG];
  return layout.endsWith("Q") ? point : [point[1], point[0]];
}

/** The hex whose centre is nearest. */
export function hexAt([x, y]: Point, layout: string): Hex {
  const [width, height] = layout.endsWith("Q") ? [ACROSS, ALONG] : [ALONG, ACROSS];
  const near = [-1, 0, 1].flatMap((right) => {
    return [-1, 0, 1].map((down) => ({ col: Math.round(x / width) + right, row: Math.round(y / height) + down }));
  });
  const distance = (hex: Hex) => Math.hypot(centreOf(hex, layout)[0] - x, centreOf(hex, layout)[1] - y);
  return near.reduce((best, hex) => (distance(hex) < distance(best) ? hex : best));
}

/** Of the points that lie in a direction, the nearest. One that is off to the side counts as further. */
export function nextInDirection(points: Map<string, Point>, from: string, [dx, dy]: Point): string | undefined {
  const [x0, y0] = points.get(from) ?? [0, 0];
  let best: { id: string; far: number } | undefined;
  for (const [id, [x, y]] of points) {
    const along = (x - x0) * dx + (y - y0) * dy;
    const far = along + 2 * Math.abs((x - x0) * dy + (y - y0) * dx);
    if (along > 0 && far < (best?.far ?? Infinity)) best = { id, far };
  }
  return best?.id;
}

export function nearestWithin(points: Map<string, Point>, [x0, y0]: Point, radius: number): string | undefined {
  let best: { id: string; far: number } | undefined;
  for (const [id, [x, y]] of points) {
    const far = Math.hypot(x - x0, y - y0);
    if (far < (best?.far ?? radius)) best = { id, far };
  }
  return best?.id;
}
