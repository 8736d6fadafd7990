import { useState } from "react";
import { type Moment, momentAt, type Past } from "./history";

export type Sight = NonNullable<ReturnType<typeof useSight>>;

/**
 * The part of a timeline that is on show: one frame, and a window around it. While the user looks back, the timeline
 * stays as it was, though the game may run on. It returns to the present when `epoch` changes.
 */
export function useSight(present: Past, epoch: string) {
  const [zoom, setZoom] = useState(900);
  const [scrubbed, setScrubbed] = useState<{ past: Past; frame: number; epoch: string }>();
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
    lookingBack: !!scrubbed,
    /** An agent that has lost its tree is shown beside the last that it had. */
    shape: shapes.get(latest(({ tree }) => tree)?.tree ?? 0),
    go: (target: number) => setScrubbed({ past, epoch, frame: Math.max(oldest, Math.min(target, newest)) }),
    leave: () => setScrubbed(undefined),
  };
}
