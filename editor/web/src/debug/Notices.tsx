import { History, OctagonPause, Play, TriangleAlert, Unplug, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { State, Version } from "../generated/live";
import { count, refusalsOf } from "../words";
import { placeOf } from "./Breakpoints";
import type { Link, Snapshot } from "./link";
import type { Recording } from "./recording";
import type { Sight } from "./sight";

export function Notice({ tone, children, onDismiss }: { tone: string; children: ReactNode; onDismiss?(): void }) {
  return (
    <p className="debug-notice" data-tone={tone}>
      {children}
      {onDismiss && (
        <button type="button" className="icon" title="Dismiss" onClick={onDismiss}>
          <X />
        </button>
      )}
    </p>
  );
}

interface Props {
  link: Link;
  live: Snapshot;
  game: State;
  versions: readonly Version[];
  sight?: Sight;
  onShow(title: string, recording: Recording): void;
}

export function Notices({ link, live, game: { hit, released, session, byTurns }, versions, sight, onShow }: Props) {
  const { former } = live;
  const [dismissed, dismiss] = useState("");
  return (
    <>
      {live.trouble && (
        <Notice tone="failure">
          <Unplug /> Reconnecting: {live.trouble.replace(/\.$/, "")}.
        </Notice>
      )}
      {live.refusal && live.refusal !== live.trouble && (
        <Notice tone="failure" onDismiss={link.dismiss}>
          <TriangleAlert /> {live.refusal}
        </Notice>
      )}
      {refusalsOf(versions).map(({ text }) => (
        <Notice key={text} tone="failure">
          <TriangleAlert /> {text}
        </Notice>
      ))}
      {former && (
        <Notice tone="halted" onDismiss={() => link.set({ former: undefined })}>
          <History /> The game has started afresh.
          <button type="button" onClick={() => onShow("Before the restart", former)}>
            Show the timeline from before
          </button>
        </Notice>
      )}
      {released && dismissed !== session && (
        <Notice tone="running" onDismiss={() => dismiss(session)}>
          <Play /> The game was paused at frame {count(released.frame)}, and went on because no page was open.
        </Notice>
      )}
      {sight?.lookingBack && (
        <Notice tone="halted">
          <History /> Looking back at {sight.unit} {count(sight.frame)}
        </Notice>
      )}
      {hit && !sight?.lookingBack && !live.trouble && (
        <Notice tone="running">
          <OctagonPause /> Breakpoint: {placeOf(hit, sight?.shape)}, on {hit.on}, in {byTurns ? "round" : "frame"}{" "}
          {count(hit.frame)}
        </Notice>
      )}
    </>
  );
}
