import { useReactFlow, useStore, type Viewport } from "@xyflow/react";
import { useLayoutEffect, useMemo, useRef } from "react";
import { HEIGHT, type Placed, WIDTH } from "./layout";
import { FAR } from "./Overview";

const MARGIN = 32;
const READABLE_ZOOM = 0.6;

const same = (a: Viewport, b: Viewport) => a.x === b.x && a.y === b.y && a.zoom === b.zoom;

/**
 * Frames each new tree, and then moves only as far as it must to keep the sought node in view.
 * A fit lasts until the view is moved or another node is sought, since the canvas changes size
 * by itself: the list of problems opens whenever the server's answer comes.
 */
export function useCamera(
  placed: ReadonlyMap<string, Placed>,
  viewKey: string,
  sought: { id?: string; turn?: unknown } | undefined,
  far: boolean,
) {
  const flow = useReactFlow();
  const width = useStore((state) => state.width);
  const height = useStore((state) => state.height);
  const ready = useStore((state) => state.panZoom !== null) && width > 0;

  const [right, top, bottom] = useMemo(() => {
    let [right, top, bottom] = [0, 0, 0];
    for (const { x, y } of placed.values()) {
      [right, top, bottom] = [Math.max(right, x + WIDTH), Math.min(top, y), Math.max(bottom, y + HEIGHT)];
    }
    return [right, top, bottom] as const;
  }, [placed]);
  const whole = Math.max(Math.min(1, (width - 2 * MARGIN) / right, (height - 2 * MARGIN) / (bottom - top)), 1e-4);

  const framed = (leastZoom: number) => {
    const zoom = Math.max(whole, leastZoom);
    // A tree too large to show whole starts from its root.
    const middle = (bottom - top) * zoom > height ? HEIGHT / 2 : (top + bottom) / 2;
    const x = placed.size === 1 ? MARGIN : Math.max(MARGIN, (width - right * zoom) / 2);
    return { zoom, x, y: height / 2 - middle * zoom };
  };

  const reveal = (node: Placed, shift: number, { x, y, zoom } = flow.getViewport()) => {
    const within = (offset: number, start: number, size: number, room: number) => {
      const near = Math.max(MARGIN / 2 - start * zoom, Math.min(offset, room - MARGIN / 2 - (start + size) * zoom));
      // After a long way, the middle shows more of what is around.
      return Math.abs(near - offset) > room / 2 ? room / 2 - (start + size / 2) * zoom : near;
    };
    void flow.setViewport({
      zoom,
      x: within(x, node.x, WIDTH, width),
      y: within(y - shift * zoom, node.y, HEIGHT, height),
    });
  };

  // "due" is a fit that was asked for before the canvas was measured.
  const fitted = useRef<Viewport | "due">(undefined);
  const fit = () => {
    fitted.current = ready ? framed(0) : "due";
    if (fitted.current !== "due") void flow.setViewport(fitted.current);
  };

  const { id = "", turn } = sought ?? {};
  const now = { viewKey, id, turn, width, height, placed };
  const shown = useRef<Partial<typeof now>>({});
  useLayoutEffect(() => {
    if (!ready) return;
    const before = shown.current;
    const [node, was] = [placed.get(id), before.placed?.get(id)];
    // When a whole branch comes or goes, the node stays where it is on the screen.
    const reshaped = Math.abs(placed.size - (before.placed?.size ?? 0)) > 1;
    const asked = before.id !== id || before.turn !== turn;
    const resized = before.width !== width || before.height !== height;
    const due = fitted.current === "due";
    if (asked || before.viewKey !== viewKey) fitted.current = undefined;
    if (due || (resized && typeof fitted.current === "object" && same(fitted.current, flow.getViewport()))) {
      fit();
    } else if (before.viewKey !== viewKey) {
      if (node) reveal(node, 0, framed(READABLE_ZOOM));
      else void flow.setViewport(framed(READABLE_ZOOM));
    } else if (node && (asked || before.height !== height || was?.x !== node.x || was.y !== node.y)) {
      reveal(node, was && reshaped ? node.y - was.y : 0);
    }
    shown.current = now;
  });

  // The overview ignores where the view is sideways, so on leaving it the tree may be anywhere.
  useLayoutEffect(() => {
    const { x, y, zoom } = flow.getViewport();
    if (!far && ready && (x > width || x + right * zoom < 0)) void flow.setViewport({ ...framed(zoom), y, zoom });
  }, [far]);

  return {
    leastZoom: Math.min(whole, FAR),
    closeUp: ({ x, y }: Placed) => void flow.setCenter(x + WIDTH / 2, y + HEIGHT / 2, { zoom: READABLE_ZOOM }),
    fit,
    zoom: (factor: number) => void flow.zoomTo(flow.getZoom() * factor),
  };
}
