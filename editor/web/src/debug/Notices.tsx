import { History, OctagonPause, Play, TriangleAlert, Unplug, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { State, Version } from "../generated/live";
import { count, refusalOf } from "../words";
import { placeOf } from "./Breakpoints";
import type { Link, Snapshot } from "./link";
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
}

export function Notices({ link, live, game: { hit, released, session }, versions, sight }: Props) {
  const [dismissed, dismiss] = useState("");
  return (
    <>
      {live.trouble && (
        <Notice tone="failure">
          <Unplug /> Reconnecting: {live.trouble.replace(/\.$/, "")}.
        </Notice>
      )}
      {live.refusal && (
        <Notice tone="failure" onDismiss={link.dismiss}>
          <TriangleAlert /> {live.refusal}
        </Notice>
      )}
      {versions
        .filter(({ refusal }) => refusal)
        .map((version) => (
          <Notice key={version.tree} tone="failure">
            <TriangleAlert /> {refusalOf(version)}
          </Notice>
        ))}
      {released && dismissed !== session && (
        <Notice tone="running" onDismiss={() => dismiss(session)}>
          <Play /> The game was paused at frame {count(released.frame)}, and went on because no page was open.
        </Notice>
      )}
      {sight?.lookingBack && (
        <Notice tone="halted">
          <History /> Looking back at frame {count(sight.frame)}
        </Notice>
      )}
      {hit && !sight?.lookingBack && !live.trouble && (
        <Notice tone="running">
          <OctagonPause /> Breakpoint: {placeOf(hit, sight?.shape)}, on {hit.on}, in frame {count(hit.frame)}
        </Notice>
      )}
    </>
  );
}
