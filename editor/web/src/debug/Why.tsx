import { count, fewOf } from "../words";
import { modeTexts } from "./AgentHeading";
import { isTick } from "./history";
import type { Selection } from "./LiveTree";
import { ScorePlot } from "./ScorePlot";
import type { Sight } from "./sight";

const MAX_LINES = 500;
const MAX_INDENT = 12;

/** The reasons for what the agent does in a frame, which are those of its latest tick. */
export function Why({ sight, selected, onSelect }: Selection & { sight: Sight }) {
  const { moment, frame, shape, shapes } = sight;
  const tick = (isTick(moment) ? moment : sight.latest(({ mode }) => mode === "ticked")) ?? moment;
  const nodes = shapes.get(tick.tree)?.nodes;
  const lines = (tick.why ?? []).map((line, place) => ({ ...line, place, key: nodes?.[line.node]?.key }));
  // A long account keeps what is running, which may come last.
  const shown = lines.filter(({ place, tone }) => place < MAX_LINES || tone === "running");
  const scored = new Set<string | undefined>();
  for (const { choices, tree } of sight.moments) {
    for (const { node } of choices ?? []) scored.add(shapes.get(tree)?.nodes[node]?.key);
  }
  const utilities = shape?.nodes.filter(({ key }) => scored.has(key) && tick.statuses.has(key)) ?? [];
  return (
    <section className="debug-why" aria-label="Why">
      <header>
        <p>
          <b>
            {isTick(tick)
              ? `Decided in ${sight.unit} ${count(Math.min(tick.to, frame))}.`
              : `In ${sight.unit} ${count(frame)}.`}
          </b>{" "}
          {tick.heard && `It got ${fewOf(tick.heard)}.`} {tick.situation}{" "}
          {moment.mode !== "ticked" && moment.mode !== "skipped" && modeTexts[moment.mode]}
        </p>
      </header>
      {shape &&
        utilities.map((utility) => <ScorePlot key={utility.key} sight={sight} shape={shape} utility={utility} />)}
      <ul>
        {shown.map(({ place, key, depth, tone, subject, text }) => (
          <li key={place} data-tone={tone} style={{ marginLeft: Math.min(depth, MAX_INDENT) * 16 }}>
            <button
              type="button"
              className="lamp"
              aria-current={!!tone && key === selected}
              onClick={() => onSelect(key)}
            >
              <span>
                <b>{subject}</b> {text}
              </span>
            </button>
          </li>
        ))}
        {shown.length < lines.length && <li className="empty">and {count(lines.length - shown.length)} more</li>}
      </ul>
    </section>
  );
}
