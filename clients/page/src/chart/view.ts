// Which part of a chart that scrolls is in view. It is kept as a point of the drawing, so that it outlasts a redraw.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Point } from "./geometry.js";
import type { Box } from "./Picture.js";

/** From the drawing to the screen, and the middle of the frame on the screen. */
function measure(frame: HTMLElement | null) {
  const matrix = frame?.querySelector("svg")?.getScreenCTM();
  if (!frame || !matrix) return undefined;
  const { x, y } = frame.getBoundingClientRect();
  return { frame, matrix, middle: new DOMPoint(x + frame.clientWidth / 2, y + frame.clientHeight / 2) };
}

/** Until it is moved, the view is on the middle of the box. */
export function useView(frame: RefObject<HTMLElement | null>, box: Box | undefined, scale: number) {
  const centre = useRef<Point | undefined>(undefined);
  /** Where this put the frame, as against where the GM scrolled it. */
  const placedAt = useRef("");
  const position = () => [frame.current?.scrollLeft, frame.current?.scrollTop].join();

  const lookAt = (point: Point) => {
    centre.current = point;
    const view = measure(frame.current);
    if (!view) return;
    const { x, y } = new DOMPoint(...point).matrixTransform(view.matrix);
    view.frame.scrollBy(x - view.middle.x, y - view.middle.y);
    placedAt.current = position();
  };
  const onScroll = () => {
    const view = measure(frame.current);
    if (!view || position() === placedAt.current) return;
    const { x, y } = view.middle.matrixTransform(view.matrix.inverse());
    centre.current = [x, y];
    placedAt.current = "";
  };
  const shape = JSON.stringify([box, scale]);
  const lastShape = useRef("");
  useLayoutEffect(() => {
    if (box && shape !== lastShape.current) lookAt(centre.current ?? [box.x + box.width / 2, box.y + box.height / 2]);
    lastShape.current = shape;
  });
  return { lookAt, onScroll };
}
