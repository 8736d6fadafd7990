import { X } from "lucide-react";
import { AgentHeading, modeTexts } from "./AgentHeading";
import type { Viewing } from "./DebugView";
import { AgentTree } from "./LiveTree";
import { NodeDetails } from "./NodeDetails";
import type { Recording } from "./recording";
import { useSight } from "./sight";
import { Timeline } from "./Timeline";
import { OpenTimeline, SaveTimeline, Toolbar } from "./Toolbar";
import { PastVariables } from "./Variables";
import { Why } from "./Why";

/** A timeline from a file, or from the game before it was restarted. */
export function Replay(props: Viewing & { title: string; recording: Recording; onClose(): void }) {
  const { title, recording, selected, onSelect } = props;
  const sight = useSight(recording.past, `${title} ${recording.past.moments.at(-1)?.to}`);
  if (!sight) return null;
  const view = props.view === "Why" ? "Why" : "Tree";
  const node = sight.shape?.nodes.find(({ key }) => key === selected);
  return (
    <div className="debug">
      <Toolbar views={["Tree", "Why"]} view={view} onView={props.onView}>
        <span className="debug-clock">{title}</span>
        <SaveTimeline recording={recording} />
        <OpenTimeline onOpen={props.onOpen} />
        <button type="button" className="icon" title="Close the timeline" onClick={props.onClose}>
          <X />
        </button>
      </Toolbar>
      <div className="debug-stage">
        <div role="status">{props.notice}</div>
        {view === "Why" ? (
          <Why sight={sight} selected={selected} onSelect={onSelect} />
        ) : (
          <AgentTree sight={sight} still selected={selected} onSelect={onSelect} />
        )}
      </div>
      <Timeline sight={sight} live={false} onSelect={onSelect} onTest={props.onTest} />
      <aside className="debug-inspector" aria-label="Inspector">
        <AgentHeading agent={recording.agent} status={modeTexts[sight.moment.mode]} />
        {node && <NodeDetails node={node} catalog={props.catalog} />}
        <PastVariables sight={sight} world={false} />
        <PastVariables sight={sight} world />
      </aside>
    </div>
  );
}
