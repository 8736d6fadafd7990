import { useViewport } from "@xyflow/react";
import { useCanvas } from "../ui/useCanvas";
import { COLUMN, HEIGHT, type Placed, type PlainNode } from "./layout";
import type { Decoration } from "./NodeCard";

/** Below this zoom cards are specks, and the overview stands in for them. */
export const FAR = 0.15;
const MARGIN = 24;
const LINE = 13;

/** Where the overview puts nodes: at their heights, with the columns spread over its width. */
export function spread(placed: ReadonlyMap<string, Placed>, width: number, top: number, zoom: number) {
  const columns = [...placed.values()].reduce((most, { x }) => Math.max(most, x / COLUMN + 1), 1);
  const pitch = Math.min((width - 2 * MARGIN) / columns, COLUMN);
  const left = (width - pitch * columns) / 2;
  return { pitch, at: ({ x, y }: Placed) => [left + (x / COLUMN) * pitch, top + (y + HEIGHT / 2) * zoom] as const };
}

/** A large tree from afar: a stroke for each node, and the titles that there is room for. */
export function Overview(props: {
  placed: ReadonlyMap<string, Placed>;
  decorate?(node: PlainNode): Decoration | undefined;
}) {
  const { y: top, zoom } = useViewport();
  const { canvas, width } = useCanvas((pen, colour) => {
    const { pitch, at } = spread(props.placed, width, top, zoom);
    const [stroke, branches, lastTitle] = [Math.min(pitch / 5, 28), new Path2D(), new Map<number, number>()];
    for (const place of props.placed.values()) {
      const parent = props.placed.get(place.parent?.id ?? "");
      if (!parent) continue;
      const [[x, y], [fromX, fromY]] = [at(place), at(parent)];
      branches.moveTo(fromX + stroke, fromY);
      for (const point of [
        [x - 8, fromY],
        [x - 8, y],
        [x, y],
      ] as const)
        branches.lineTo(point[0], point[1]);
    }
    pen.strokeStyle = colour("border");
    pen.stroke(branches);
    [pen.font, pen.textBaseline] = [`11px ${colour("font")}`, "middle"];
    for (const place of props.placed.values()) {
      const [{ node }, [x, y]] = [place, at(place)];
      const { status, dimmed } = props.decorate?.(node) ?? {};
      const thickness = Math.max(HEIGHT * zoom, status || node.children.length > 0 ? 3 : 0.6);
      pen.fillStyle = colour(dimmed ? "line" : (status ?? node.category)) || colour("unknown");
      pen.fillRect(x, y - thickness / 2, stroke, thickness);
      if (y - (lastTitle.get(x) ?? -Infinity) < LINE) continue;
      lastTitle.set(x, y);
      pen.fillStyle = colour(node.children.length > 0 ? "text" : "muted");
      pen.fillText(node.name || node.type, x + stroke + 4, y, pitch - stroke - 16);
    }
  });
  return <canvas ref={canvas} className="overview" role="img" aria-label={`Overview of ${props.placed.size} nodes`} />;
}
