import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Radio } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { clockAt, type Moment, momentAt } from "./history";
import { Lanes } from "./Lanes";
import type { Shape } from "./protocol";
import { count } from "./words";

const LISTED = 40;

interface Props {
  moments: readonly Moment[];
  tree: number;
  shape?: Shape;
  /** How many frames the game keeps. */
  kept: number;
  /** The past frame on show, if any. */
  cursor?: number;
  onScrub(frame?: number): void;
  onSelect(path: string): void;
}

export function Timeline({ moments, tree, shape, kept, cursor, onScrub, onSelect }: Props) {
  const [zoom, setZoom] = useState(900);
  const [first, last] = [moments[0], moments.at(-1)];
  if (!first || !last) return <footer className="debug-dock" />;
  const oldest = Math.max(first.from, last.to - kept + 1);
  const frame = cursor ?? last.to;
  const moment = momentAt(moments, frame) ?? last;
  // The view turns a page at a time, so that it holds still under a dragged pointer.
  const to = Math.max(last.to - Math.floor((last.to - frame) / zoom) * zoom, oldest);
  const from = Math.max(to - zoom + 1, Math.min(oldest, to - 119));
  const go = (target: number) => onScrub(Math.max(oldest, Math.min(target, last.to)));
  const eventful = moments.filter((m) => m.changes.length > 0 && m.from >= oldest);
  const [previous, next] = [eventful.findLast((m) => m.from < frame), eventful.find((m) => m.from > frame)];
  const moves = [
    ["Previous change", ChevronFirst, previous?.from],
    ["Previous frame", ChevronLeft, frame > oldest ? frame - 1 : undefined],
    ["Next frame", ChevronRight, frame < last.to ? frame + 1 : undefined],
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
            frame <b>{count(frame)}</b> · {clockAt(moment, frame).toFixed(2)} s
          </span>
          <select aria-label="Frames on show" value={zoom} onChange={(event) => setZoom(Number(event.target.value))}>
            {[120, 900, kept].map((frames) => (
              <option key={frames} value={frames}>
                {count(frames)} frames
              </option>
            ))}
          </select>
          <button type="button" className="primary" disabled={cursor === undefined} onClick={() => onScrub()}>
            <Radio /> Now
          </button>
        </header>
        <Lanes
          moments={moments}
          tree={tree}
          onSelect={onSelect}
          shape={shape}
          from={from}
          to={to}
          cursor={cursor}
          onScrub={go}
        />
        <label className="debug-scrubber">
          <span>{count(oldest)}</span>
          <input
            type="range"
            aria-label="Frame"
            min={oldest}
            max={last.to}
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
                  <span key={`${change.kind} ${change.node} ${change.subject}`} data-tone={change.tone}>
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
