// The service's drawing as elements of the page. Its text stays text, since nothing is parsed as HTML.
import { type ComponentChildren, h, type VNode } from "preact";

import type { Point } from "./geometry.js";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Drawing {
  root: Element;
  box: Box;
  /** By system id. */
  stars: Map<string, Point>;
}

export function readDrawing(svg: string): Drawing {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const [x = 0, y = 0, width = 0, height = 0] = root.getAttribute("viewBox")?.split(" ").map(Number) ?? [];
  const stars = new Map<string, Point>();
  for (const star of root.querySelectorAll(".star")) {
    const at = (axis: string) => Number(star.querySelector(".target")?.getAttribute(axis));
    stars.set(star.getAttribute("data-system") ?? "", [at("cx"), at("cy")]);
  }
  return { root, box: { x, y, width, height }, stars };
}

/** Further attributes and children for an element of the drawing. */
export type Adorn = (element: Element) => { attributes?: object; children?: ComponentChildren } | undefined;

export function toNodes(parent: Element, adorn?: Adorn): (VNode<object> | string | null)[] {
  return Array.from(parent.childNodes, (node) => {
    if (!(node instanceof Element)) return node.textContent;
    const own = Object.fromEntries(Array.from(node.attributes, ({ name, value }) => [name, value]));
    const { attributes, children } = adorn?.(node) ?? {};
    const props = { ...own, key: own["data-system"], ...attributes };
    return h(node.tagName, props, toNodes(node, adorn), children) as VNode<object>;
  });
}

export function viewBoxOf({ x, y, width, height }: Box): string {
  return [x, y, width, height].join(" ");
}

/** Scrolls a chart so that one of its marks is in the middle. */
export function centreOn(frame: Element | null, selector: string): void {
  const [outer, mark] = [frame, frame?.querySelector(selector)].map((each) => each?.getBoundingClientRect());
  if (outer && mark) frame?.scrollBy(mark.x - outer.x - outer.width / 2, mark.y - outer.y - outer.height / 2);
}
