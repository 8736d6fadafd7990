import { useReactFlow, useStore } from "@xyflow/react";
import { useLayoutEffect, useRef } from "react";
import { HEIGHT, type Placed, WIDTH } from "./layout";

const MARGIN = 32;
const READABLE_ZOOM = 0.55;

/** Fits each new tree, and then moves only as far as it must to keep the selected node in view. */
export function useCamera(placed: ReadonlyMap<string, Placed>, viewKey: string, selected?: string) {
  const flow = useReactFlow();
  const width = useStore((state) => state.width);
  const height = useStore((state) => state.height);
  const ready = useStore((state) => state.panZoom !== null) && width > 0;

  const frame = (leastZoom: number) => {
    let [right, top, bottom] = [0, 0, 0];
    for (const { x, y } of placed.values()) {
      [right, top, bottom] = [Math.max(right, x + WIDTH), Math.min(top, y), Math.max(bottom, y + HEIGHT)];
    }
    const whole = Math.min(1, (width - 2 * MARGIN) / right, (height - 2 * MARGIN) / (bottom - top));
    const zoom = Math.max(whole, leastZoom);
    // A tree too large to show whole starts from its root.
    const middle = (bottom - top) * zoom > height ? HEIGHT / 2 : (top + bottom) / 2;
    const x = placed.size === 1 ? MARGIN : Math.max(MARGIN, (width - right * zoom) / 2);
    void flow.setViewport({ zoom, x, y: height / 2 - middle * zoom });
  };

  const reveal = (node: Placed) => {
    const { x, y, zoom } = flow.getViewport();
    const within = (offset: number, start: number, size: number, room: number) =>
      Math.max(MARGIN / 2 - start * zoom, Math.min(offset, room - MARGIN / 2 - (start + size) * zoom));
    const next = { zoom, x: within(x, node.x, WIDTH, width), y: within(y, node.y, HEIGHT, height) };
    if (next.x !== x || next.y !== y) void flow.setViewport(next);
  };

  const shown = useRef<{ viewKey?: string; spot?: string }>({});
  useLayoutEffect(() => {
    if (!ready) return;
    const node = placed.get(selected ?? "");
    const spot = node && `${selected} ${node.x} ${node.y}`;
    if (shown.current.viewKey !== viewKey) frame(READABLE_ZOOM);
    else if (node && shown.current.spot !== spot) reveal(node);
    shown.current = { viewKey, spot };
  });

  return { fit: () => frame(0.15), zoom: (factor: number) => void flow.zoomTo(flow.getZoom() * factor) };
}
