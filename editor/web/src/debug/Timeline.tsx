import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, FlaskConical, Radio } from "lucide-react";
import { useEffect, useRef } from "react";
import { count } from "../words";
import { clockAt, type Moment } from "./history";
import { Lanes } from "./Lanes";
import type { Sight } from "./sight";

const LISTED = 40;

interface Props {
  sight: Sight;
  live: boolean;
  onSelect(key: string): void;
  onTest(sight: Sight): void;
}

export function Timeline({ sight, live, onSelect, onTest }: Props) {
  const { moments, moment, frame, oldest, newest, kept, zoom, setZoom, go } = sight;
  const eventful = moments.filter((m) => m.changes.length > 0 && m.from >= oldest);
  const [previous, next] = [eventful.findLast((m) => m.from < frame), eventful.find((m) => m.from > frame)];
  const moves = [
    ["Previous change", ChevronFirst, previous?.from],
    ["Previous frame", ChevronLeft, frame > oldest ? frame - 1 : undefined],
    ["Next frame", ChevronRight, frame < newest ? frame + 1 : undefined],
    ["Next change", ChevronLast, next?.from],
  ] as const;
  const end = Math.max(LISTED, eventful.findLastIndex((m) => m.from <= frame) + LISTED / 2);
  return (
    <footer className="debug-dock">
      <section className="debug-timeline" aria-label="Timeline">
        <header>
          <h2>Timeline</h2>
          {moves.map(([title, Icon, target]) => (
            <button
              key={title}
              type="button"
              className="icon"
              title={title}
              disabled={target === undefined}
              onClick={() => go(target ?? frame)}
            >
              <Icon />
            </button>
          ))}
          <span className="debug-clock">
            {sight.unit} <b>{count(frame)}</b> ·{" "}
            {sight.byTurns ? `round ${count(moment.start)}` : `${clockAt(moment, frame).toFixed(2)} s`}
          </span>
          <select aria-label="Frames on show" value={zoom} onChange={(event) => setZoom(Number(event.target.value))}>
            {[...new Set([120, 900, kept])].map((frames) => (
              <option key={frames} value={frames}>
                {count(frames)} {sight.unit}s
              </option>
            ))}
          </select>
          <button
            type="button"
            aria-label="Make a test"
            title={`Make a test of ${sight.unit}s ${count(sight.since)} to ${count(frame)}. Shift+click in the stripes marks another start.`}
            onClick={() => onTest(sight)}
          >
            <FlaskConical /> Test
          </button>
          {live && (
            <button type="button" className="primary" disabled={!sight.lookingBack} onClick={sight.leave}>
              <Radio /> Now
            </button>
          )}
        </header>
        <Lanes sight={sight} onSelect={onSelect} />
        <label className="debug-scrubber">
          <span>
            since {sight.unit} {count(oldest)}
          </span>
          <input
            type="range"
            aria-label="Frame"
            min={oldest}
            max={newest}
            value={frame}
            onChange={(event) => go(event.target.valueAsNumber)}
          />
        </label>
      </section>
      <Changes moments={eventful.slice(0, end).slice(-LISTED).reverse()} frame={frame} onPick={go} />
    </footer>
  );
}

function Changes({ moments, frame, onPick }: { moments: Moment[]; frame: number; onPick(frame: number): void }) {
  const list = useRef<HTMLUListElement>(null);
  const latest = moments.find(({ from }) => from <= frame)?.from;
  useEffect(() => {
    list.current?.querySelector(`[data-frame="${latest}"]`)?.scrollIntoView({ block: "nearest" });
  }, [latest]);
  return (
    <section className="debug-changes" aria-label="What changed">
      <h2>What changed</h2>
      <ul ref={list}>
        {moments.map(({ seq, from, changes }) => (
          <li key={seq} data-frame={from}>
            <button type="button" aria-current={from === frame} onClick={() => onPick(from)}>
              <time>{count(from)}</time>
              <span>
                {changes.map((change) => (
                  <span key={`${change.kind} ${change.key} ${change.subject} ${change.text}`} data-tone={change.tone}>
                    <b>{change.subject}</b> {change.text}
                  </span>
                ))}
              </span>
            </button>
          </li>
        ))}
        {moments.length === 0 && <li className="empty">Nothing yet.</li>}
      </ul>
    </section>
  );
}
