import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import { Crosshair, Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { type MouseEvent, useEffect, useMemo, useState } from "react";
import type { MapFrame, Walls } from "../generated/live";
import { useCanvas } from "../ui/useCanvas";
import { count, plural } from "../words";
import { paintDots, paintFocus, paintLinks, paintWalls, pictureOf } from "./mapPainting";
import { usePolled } from "./polling";
import { colourOf } from "./words";

/** The game looks at every agent to answer, so a larger one is asked less often: 100,000 agents once a second. */
const pauseFor = (agents: number) => Math.max(Math.round(agents / 20_000), 1) * 200;
const MARGIN = 24;
/** How near a click must be to an agent, in pixels. */
const REACH = 14;

/** An action keeps the colour that it was first given. */
const seenActions: string[] = [];
function colourFor(action: string) {
  if (!action) return "#687286";
  if (!seenActions.includes(action)) seenActions.push(action);
  return colourOf(seenActions.indexOf(action));
}

function fitted([[left, top], [right, bottom]]: MapFrame["bounds"], width: number, height: number) {
  const room = (pixels: number, extent: number) => Math.max(pixels - 2 * MARGIN, 1) / Math.max(extent, 1);
  return zoomIdentity
    .translate(width / 2, height / 2)
    .scale(Math.min(room(width, right - left), room(height, bottom - top)))
    .translate(-(left + right) / 2, -(top + bottom) / 2);
}

/** The world from above, as it is now. It asks again at once when the cue changes. */
export function WorldMap({ agents, cue, onPick }: { agents: number; cue: string; onPick(key: string): void }) {
  const [camera, setCamera] = useState<ZoomTransform>();
  const [held, hold] = useState<{ stamp: string; walls: Walls | null }>({ stamp: "", walls: null });
  const picture = useMemo(() => held.walls && pictureOf(held.walls), [held]);
  const { canvas, width, height } = useCanvas((pen, colour) => {
    if (!camera || !frame) return;
    if (picture && held.walls) paintWalls(pen, camera, picture, held.walls.bounds);
    paintLinks(pen, camera, held.walls?.links ?? [], colour("decorator"));
    paintDots(pen, camera, dots, actions.map(colourFor));
    if (frame.watched) paintFocus(pen, camera, frame.watched, colour);
  });
  const view: MapFrame["bounds"] | undefined = camera && [camera.invert([0, 0]), camera.invert([width, height])];
  const frame: MapFrame | undefined = usePolled("map", { view, walls: held.stamp }, pauseFor(agents), cue).answer;
  const [dots, actions] = [frame?.dots ?? [], frame?.actions ?? []];
  if (frame && frame.stamp !== held.stamp && (frame.walls || !frame.stamp))
    hold({ stamp: frame.stamp, walls: frame.walls });

  const [zoomer] = useState(() =>
    zoom<HTMLCanvasElement, unknown>()
      .clickDistance(4)
      .on("zoom", ({ transform }: D3ZoomEvent<HTMLCanvasElement, unknown>) => setCamera(transform)),
  );
  const surface = () => select(canvas.current as HTMLCanvasElement);
  const fit = () => frame && zoomer.transform(surface(), fitted(frame.bounds, width, height));
  useEffect(() => void surface().call(zoomer), [zoomer]);
  useEffect(() => {
    if (!camera && width > 0 && (dots.length > 0 || picture)) fit();
  });

  const pick = (event: MouseEvent) => {
    const { offsetX: x, offsetY: y } = event.nativeEvent;
    let [nearest, least] = ["", REACH];
    for (const { key, at } of dots) {
      const distance = camera ? Math.hypot(camera.applyX(at[0]) - x, camera.applyY(at[1]) - y) : least;
      if (distance < least) [nearest, least] = [key, distance];
    }
    if (nearest) onPick(nearest);
  };
  const watched = frame?.watched?.at;
  const controls = [
    ["Zoom out", ZoomOut, () => zoomer.scaleBy(surface(), 0.5)],
    ["Zoom in", ZoomIn, () => zoomer.scaleBy(surface(), 2)],
    ["Fit the world", Maximize, fit],
    ["Go to the watched agent", Crosshair, watched && (() => zoomer.translateTo(surface(), ...watched))],
  ] as const;
  const inView = frame?.inView ?? 0;
  return (
    <section className="debug-map" aria-label="Map">
      <canvas ref={canvas} onClick={pick} />
      <footer>
        <span>
          {controls.map(([title, Icon, run]) => (
            <button key={title} type="button" className="icon" title={title} disabled={!run} onClick={run}>
              <Icon />
            </button>
          ))}
        </span>
        <b>
          {dots.length < inView && `${count(dots.length)} of `}
          {plural(inView, "agent")}
        </b>
        {actions.toSorted().map((action) => (
          <span key={action}>
            <i style={{ background: colourFor(action) }} /> {action || "no action"}
          </span>
        ))}
      </footer>
    </section>
  );
}
