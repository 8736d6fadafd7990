import type { Choice } from "../generated/live";
import type { Moment } from "./history";
import type { Compiled, ShapeNode } from "./protocol";
import { type Brush, Strip } from "./Strip";
import type { Sight } from "./sight";
import { colourOf, labelOf } from "./words";

const HEIGHT = 120;
const PAD = 6;

const brief = (n: number) => String(Number(n.toPrecision(3)));

/** A Utility's scores in one moment, by the child's key, and the score that a rival has to beat. */
function readingOf(utility: ShapeNode, moment: Moment, { shapes }: Sight) {
  const keyOf = ({ node }: Pick<Choice, "node">) => shapes.get(moment.tree)?.nodes[node]?.key ?? "";
  const choice = moment.choices?.find((one) => keyOf(one) === utility.key);
  if (!choice) return [];
  const scores = new Map(choice.scores?.map((score) => [keyOf(score), score.value]));
  const [winner, held] = [...scores].find(([key]) => moment.statuses.get(key) === "running") ?? [];
  const bar = typeof held === "number" && choice.margin > 0 ? held + choice.margin : null;
  return { from: moment.from, to: moment.to, scores, margin: choice.margin, winner, bar };
}

export function ScorePlot({ sight, shape, utility }: { sight: Sight; shape: Compiled; utility: ShapeNode }) {
  const { moments, from, to, frame } = sight;
  const options = shape.nodes.filter(({ parent }) => shape.nodes[parent] === utility);
  const all = moments.flatMap((moment) => readingOf(utility, moment, sight));
  const now = all.findLast((reading) => reading.from <= frame);
  const readings = all.filter((reading, i) => reading.from <= to && (all[i + 1]?.from ?? to) >= from);
  let [least, most] = [0, 0];
  for (const { scores, bar } of readings) {
    for (const value of [bar, ...scores.values()])
      [least, most] = [Math.min(least, value ?? 0), Math.max(most, value ?? 0)];
  }

  const paint = ({ pen, colour, width, xOf }: Brush) => {
    const yOf = (value: number) => HEIGHT - PAD - ((value - least) / (most - least || 1)) * (HEIGHT - 2 * PAD);
    // A score stands until it is read again.
    const trace = (style: string, dash: number[], read: (reading: (typeof readings)[number]) => number | null) => {
      pen.beginPath();
      let joined = false;
      for (const [i, reading] of readings.entries()) {
        const value = read(reading);
        if (value !== null) {
          pen[joined ? "lineTo" : "moveTo"](xOf(reading.from), yOf(value));
          pen.lineTo(xOf(readings[i + 1]?.from ?? reading.to + 1), yOf(value));
        }
        joined = value !== null;
      }
      pen.setLineDash(dash);
      [pen.strokeStyle, pen.lineWidth, pen.lineJoin] = [style, 1.5, "round"];
      pen.stroke();
    };
    pen.fillStyle = colour("border");
    for (const value of [least, most]) pen.fillRect(0, yOf(value), width, 1);
    trace(colour("muted"), [3, 3], ({ bar }) => bar);
    for (const [i, { key }] of options.entries()) trace(colourOf(i), [], ({ scores }) => scores.get(key) ?? null);
  };

  return (
    <figure className="debug-plot" aria-label={`Scores of ${labelOf(utility)}`}>
      <figcaption>
        <b>{labelOf(utility)}</b>
        {options.map((option, i) => (
          <span key={option.key} aria-current={option.key === now?.winner}>
            <i style={{ background: colourOf(i) }} /> {labelOf(option)}{" "}
            {brief(now?.scores.get(option.key) ?? Number.NaN).replace("NaN", "–")}
          </span>
        ))}
        {!!now?.margin && (
          <span title="Another child takes over only above the dashed line">
            <i className="dashed" /> margin {brief(now.margin)}
          </span>
        )}
      </figcaption>
      <div className="debug-axis">
        <span>{brief(most)}</span>
        <span>{brief(least)}</span>
      </div>
      <Strip sight={sight} height={HEIGHT} paint={paint} />
    </figure>
  );
}
