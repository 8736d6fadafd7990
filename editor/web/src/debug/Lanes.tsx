import { isAction, type Outcome } from "./protocol";
import { type Brush, Strip } from "./Strip";
import type { Sight } from "./sight";
import { fullLabelOf } from "./words";

const LANE = 17;
const MAX_LANES = 60;
// Rare statuses come last, so that a halt of one frame is not painted over.
const paintOrder: Outcome[] = ["failure", "running", "success", "halted"];

/** One stripe for each leaf that the agent has reached, coloured by its status in each frame. */
export function Lanes({ sight, onSelect }: { sight: Sight; onSelect(key: string): void }) {
  const { moments, shape, from, to } = sight;
  const reached = new Set<string>();
  for (const moment of moments) for (const key of moment.statuses.keys()) reached.add(key);
  const lanes = (shape?.nodes ?? [])
    .filter((node) => reached.has(node.key) && (isAction(node) || node.category === "condition"))
    .slice(0, MAX_LANES);

  const paint = ({ pen, colour, width, xOf }: Brush) => {
    const shown = moments.filter((moment) => moment.to >= from && moment.from <= to);
    pen.fillStyle = colour("bg");
    for (const lane of lanes.keys()) pen.fillRect(0, lane * LANE + 3, width, LANE - 6);
    const stripes = new Map(paintOrder.map((tone) => [tone, new Path2D()]));
    for (const [lane, { key }] of lanes.entries()) {
      let start = 0;
      for (const [i, moment] of shown.entries()) {
        const tone = moment.statuses.get(key);
        const next = shown[i + 1];
        if (next && next.from <= moment.to + 1 && next.statuses.get(key) === tone) continue;
        const left = Math.round(xOf(shown[start]?.from ?? from));
        const length = Math.max(Math.round(xOf(moment.to + 1)) - left, 2);
        if (tone) stripes.get(tone)?.rect(left, lane * LANE + 3, length, LANE - 6);
        start = i + 1;
      }
    }
    for (const [tone, path] of stripes) {
      pen.fillStyle = colour(tone === "failure" ? "faint-failure" : tone);
      pen.fill(path);
    }
  };

  return (
    <div className="debug-lanes">
      <ul style={{ lineHeight: `${LANE}px` }}>
        {lanes.map((node) => (
          <li key={node.key} title={fullLabelOf(node)} data-category={node.category}>
            <button type="button" onClick={() => onSelect(node.key)}>
              {fullLabelOf(node)}
            </button>
          </li>
        ))}
      </ul>
      <Strip sight={sight} height={Math.max(lanes.length, 1) * LANE} paint={paint} />
    </div>
  );
}
