import type { PointerEvent } from "react";
import { useCanvas } from "../ui/useCanvas";
import type { Sight } from "./sight";

export interface Brush {
  pen: CanvasRenderingContext2D;
  colour(name: string): string;
  width: number;
  /** Where a frame begins. */
  xOf(frame: number): number;
}

interface Props {
  sight: Sight;
  height: number;
  paint(brush: Brush): void;
}

/** A picture of the frames on show, with the cursor. Dragging in it looks back, and with Shift marks the start of a stretch. */
export function Strip({ sight, height, paint }: Props) {
  const { moments, from, to, frame } = sight;
  const xOf = (at: number): number => ((at - from) / (to - from + 1)) * width;
  const { canvas, width } = useCanvas((pen, colour) => {
    paint({ pen, colour, width, xOf });
    pen.fillStyle = `${colour("selection")}22`;
    if (sight.lookingBack) pen.fillRect(xOf(sight.since), 0, xOf(frame + 1) - xOf(sight.since), height);
    pen.fillStyle = colour("text");
    if (sight.lookingBack) pen.fillRect(Math.min(Math.round(xOf(frame + 0.5)), width - 2), 0, 2, height);
  });

  // A frame is narrower than a pixel, so the pointer snaps to changes.
  const scrub = (event: PointerEvent) => {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const x = event.clientX - event.currentTarget.getBoundingClientRect().left;
    let [target, least] = [Math.floor(from + (x / width) * (to - from + 1)), 5];
    for (const moment of moments) {
      const distance = Math.abs(xOf(moment.from + 0.5) - x);
      if (moment.changes.length > 0 && distance < least) [target, least] = [moment.from, distance];
    }
    (event.shiftKey ? sight.mark : sight.go)(Math.max(from, Math.min(target, to)));
  };
  return <canvas ref={canvas} className="debug-strip" style={{ height }} onPointerDown={scrub} onPointerMove={scrub} />;
}
