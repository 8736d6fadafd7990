import { useState } from "react";
import type { Stretch } from "../files/newTests";
import { clockAt, type Moment, momentAt, type Past } from "./history";

const STRETCH = 120;

export type Sight = NonNullable<ReturnType<typeof useSight>>;

/**
 * The part of a timeline that is on show: one frame, and a window around it. While the user looks back, the timeline
 * stays as it was, though the game may run on. It returns to the present when `epoch` changes.
 */
export function useSight(present: Past, epoch: string) {
  const [zoom, setZoom] = useState(900);
  const [scrubbed, setScrubbed] = useState<{ past: Past; frame: number; epoch: string }>();
  const [marked, mark] = useState<number>();
  if (scrubbed && scrubbed.epoch !== epoch) setScrubbed(undefined);
  const past = scrubbed?.past ?? present;
  const { moments, shapes, kept } = past;
  const [first, last] = [moments[0], moments.at(-1)];
  if (!first || !last) return undefined;

  const [oldest, newest] = [Math.max(first.from, last.to - kept + 1), last.to];
  const frame = scrubbed?.frame ?? newest;
  const moment = momentAt(moments, frame) ?? last;
  const latest = (wanted: (moment: Moment) => unknown) => moments.findLast((m) => m.seq <= moment.seq && wanted(m));
  // The window turns a page at a time, so that it holds still under a dragged pointer.
  const to = Math.max(newest - Math.floor((newest - frame) / zoom) * zoom, oldest);
  const from = Math.max(to - zoom + 1, Math.min(oldest, to - 119));
  return {
    ...past,
    ...{ frame, moment, oldest, newest, from, to, zoom, setZoom, latest },
    unit: past.byTurns ? "turn" : "frame",
    /** Where the stretch begins that ends at the frame on show, and that a test would be made of. */
    since: Math.max(marked !== undefined && marked <= frame ? marked : frame - STRETCH + 1, oldest),
    mark,
    lookingBack: !!scrubbed,
    /** An agent that has lost its tree is shown beside the last that it had. */
    shape: shapes.get(latest(({ tree }) => tree)?.tree ?? 0),
    go: (target: number) => setScrubbed({ past, epoch, frame: Math.max(oldest, Math.min(target, newest)) }),
    leave: () => setScrubbed(undefined),
  };
}

/** The stretch on show, with the ticks of the same tree that come before it. */
export function stretchOf({ moments, moment, frame, since, shape, shapes }: Sight): Stretch {
  const known = moments.filter(({ seq }) => seq <= moment.seq);
  const broken = known.findLastIndex(
    ({ mode, tree }) => mode === "stopped" || (tree !== 0 && shapes.get(tree) !== shape),
  );
  const ticks = known.slice(broken + 1).filter(({ mode }) => mode === "ticked");
  return {
    tree: shape?.name ?? "",
    paths: shape?.nodes.map(({ path }) => path) ?? [],
    from: Math.min(since, ticks.at(-1)?.to ?? since),
    ticks: ticks.map((tick) => {
      const [{ from, start, events, values, heard, read }, to] = [tick, Math.min(tick.to, frame)];
      return { from, to, start, until: clockAt(tick, to), events, values, heard, read };
    }),
  };
}
