import { type PointerEvent, useEffect, useRef, useState } from "react";
import type { Moment } from "./history";
import type { Shape } from "./protocol";
import { labelOf } from "./words";

const LANE = 17;
const MAX_LANES = 60;

interface Props {
  moments: readonly Moment[];
  tree: number;
  shape?: Shape;
  /** The frames on show. */
  from: number;
  to: number;
  cursor?: number;
  onScrub(frame: number): void;
}

/** One stripe for each leaf that the agent has reached, coloured by its status in each frame. */
export function Lanes({ moments, tree, shape, from, to, cursor, onScrub }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);
  const own = moments.filter((moment) => moment.tree === tree);
  const reached = new Set<number>();
  for (const moment of own) for (const node of moment.statuses.keys()) reached.add(node);
  const lanes = [...(shape?.nodes.entries() ?? [])]
    .filter(([i, { category }]) => reached.has(i) && (category === "action" || category === "condition"))
    .slice(0, MAX_LANES);
  const height = Math.max(lanes.length, 1) * LANE;
  const xOf = (frame: number) => ((frame - from) / (to - from + 1)) * width;

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    [pen.canvas.width, pen.canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(pen.canvas);
    const shown = own.filter((moment) => moment.to >= from && moment.from <= to);
    pen.fillStyle = style.getPropertyValue("--bg");
    for (const lane of lanes.keys()) pen.fillRect(0, lane * LANE + 3, width, LANE - 6);
    // Rare statuses come last, so that a halt of one frame is not painted over.
    for (const tone of ["failure", "running", "success", "halted"]) {
      pen.fillStyle = style.getPropertyValue(tone === "failure" ? "--faint-failure" : `--${tone}`);
      for (const moment of shown) {
        const left = Math.round(xOf(moment.from));
        const length = Math.max(Math.round(xOf(moment.to + 1)) - left, 2);
        for (const [lane, [node]] of lanes.entries()) {
          if (moment.statuses.get(node) === tone) pen.fillRect(left, lane * LANE + 3, length, LANE - 6);
        }
      }
    }
    if (cursor === undefined) return;
    pen.fillStyle = style.getPropertyValue("--text");
    pen.fillRect(Math.min(Math.round(xOf(cursor + 0.5)), width - 2), 0, 2, height);
  });

  // A frame is narrower than a pixel, so the pointer snaps to changes.
  const scrub = (event: PointerEvent) => {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const x = event.clientX - event.currentTarget.getBoundingClientRect().left;
    let [frame, least] = [Math.floor(from + (x / width) * (to - from + 1)), 5];
    for (const moment of moments) {
      const distance = Math.abs(xOf(moment.from + 0.5) - x);
      if (moment.changes.length > 0 && distance < least) [frame, least] = [moment.from, distance];
    }
    onScrub(Math.max(from, Math.min(frame, to)));
  };

  return (
    <div className="debug-lanes">
      <ul style={{ lineHeight: `${LANE}px` }}>
        {lanes.map(([i, node]) => (
          <li key={i} title={node.path} data-category={node.category}>
            {labelOf(node)}
          </li>
        ))}
      </ul>
      <canvas ref={canvas} style={{ height }} onPointerDown={scrub} onPointerMove={scrub} />
    </div>
  );
}
