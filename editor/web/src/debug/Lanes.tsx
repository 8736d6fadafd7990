import { type PointerEvent, useEffect, useRef, useState } from "react";
import type { Moment } from "./history";
import { isAction, type Outcome, type Shape } from "./protocol";
import { labelOf } from "./words";

const LANE = 17;
const MAX_LANES = 60;
// Rare statuses come last, so that a halt of one frame is not painted over.
const paintOrder: Outcome[] = ["failure", "running", "success", "halted"];

interface Props {
  moments: readonly Moment[];
  tree: number;
  shape?: Shape;
  /** The frames on show. */
  from: number;
  to: number;
  cursor?: number;
  onScrub(frame: number): void;
  onSelect(path: string): void;
}

/** One stripe for each leaf that the agent has reached, coloured by its status in each frame. */
export function Lanes({ moments, tree, shape, from, to, cursor, onScrub, onSelect }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);
  const own = moments.filter((moment) => moment.tree === tree);
  const reached = new Set<number>();
  for (const moment of own) for (const node of moment.statuses.keys()) reached.add(node);
  const lanes = [...(shape?.nodes.entries() ?? [])]
    .filter(([i, node]) => reached.has(i) && (isAction(node) || node.category === "condition"))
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
    const stripes = new Map(paintOrder.map((tone) => [tone, new Path2D()]));
    for (const [lane, [node]] of lanes.entries()) {
      let start = 0;
      for (const [i, moment] of shown.entries()) {
        const tone = moment.statuses.get(node);
        const next = shown[i + 1];
        if (next && next.from <= moment.to + 1 && next.statuses.get(node) === tone) continue;
        const left = Math.round(xOf(shown[start]?.from ?? from));
        const length = Math.max(Math.round(xOf(moment.to + 1)) - left, 2);
        if (tone) stripes.get(tone)?.rect(left, lane * LANE + 3, length, LANE - 6);
        start = i + 1;
      }
    }
    for (const [tone, path] of stripes) {
      pen.fillStyle = style.getPropertyValue(tone === "failure" ? "--faint-failure" : `--${tone}`);
      pen.fill(path);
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
            <button type="button" onClick={() => onSelect(node.path)}>
              {labelOf(node)}
            </button>
          </li>
        ))}
      </ul>
      <canvas ref={canvas} style={{ height }} onPointerDown={scrub} onPointerMove={scrub} />
    </div>
  );
}
