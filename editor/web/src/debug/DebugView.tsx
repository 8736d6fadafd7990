import { History, OctagonPause, TriangleAlert, Unplug, X } from "lucide-react";
import { useState } from "react";
import type { Project } from "../api";
import { AgentHeading } from "./AgentHeading";
import { AgentList } from "./AgentList";
import "./debug.css";
import "./dock.css";
import { momentAt } from "./history";
import { BreakpointList, NodeDetails, placeOf } from "./Inspector";
import { agentMarks, LiveTree, populationMarks, withChanges } from "./LiveTree";
import { type Link, type Snapshot, useLink } from "./link";
import { Mistakes } from "./Mistakes";
import { PopulationTable } from "./PopulationTable";
import type { State } from "./protocol";
import { Timeline } from "./Timeline";
import { type Scope, Toolbar } from "./Toolbar";
import { Variables } from "./Variables";
import { count, labelOf } from "./words";

export function DebugView({ project }: { project: Project }) {
  const [link, live] = useLink();
  if (!live.state) return <p className="empty">Waiting for the game{live.trouble && `: ${live.trouble}`}.</p>;
  return <Attached project={project} link={link} live={live} state={live.state} />;
}

/** A past frame, with the history as it was when scrubbing began: the game may run on meanwhile. */
interface Past extends Pick<Snapshot, "moments" | "shapes"> {
  timeline: string;
  frame: number;
}

function Attached({ project, link, live, state }: { project: Project; link: Link; live: Snapshot; state: State }) {
  const [chosenScope, setScope] = useState<Scope>();
  const [selected, setSelected] = useState<string>();
  const [scrubbed, setScrubbed] = useState<Past>();
  const { agent, population, hit } = state;
  // A click in the game's overlay, or a breakpoint, brings the agent forward.
  const timeline = `${state.session} ${state.timeline?.id}`;
  const news = `${agent?.key} ${hit?.frame}`;
  const [seen, setSeen] = useState(news);
  if (seen !== news) {
    setSeen(news);
    setScope(undefined);
    setScrubbed(undefined);
  }
  const scope = chosenScope ?? (agent ? "agent" : "population");
  const counting = scope === "population";
  const past = !counting && scrubbed?.timeline === timeline ? scrubbed : undefined;
  const { moments, shapes } = past ?? live;
  const frame = past?.frame ?? state.frame;
  const moment = momentAt(moments, frame);
  const still = state.paused || !!past;
  // An agent that has lost its tree is shown beside the last that it had.
  const lastTree = moments.findLast((m) => m.tree && m.seq <= (moment?.seq ?? 0))?.tree;
  const tree = (counting ? population?.tree : lastTree) ?? 0;
  const shape = shapes.get(tree);
  let marks = counting ? population && populationMarks(population) : moment && agentMarks(moment);
  if (marks && !counting && still && moment?.from === frame) marks = withChanges(marks, moment);

  const index = shape?.nodes.findIndex(({ path }) => path === selected) ?? -1;
  const node = shape?.nodes[index];
  const stops = { breakpoints: state.breakpoints ?? [], onChange: link.setBreakpoints };
  const samples = (world: boolean) => past && (moment?.values ?? []).filter((sample) => sample.world === world);

  return (
    <div className="debug" data-offline={!!live.trouble}>
      <AgentList
        state={state}
        filter={counting && node ? { tree, node: index, label: labelOf(node) } : undefined}
        onClear={() => setSelected(undefined)}
        onPick={({ key }) => link.order("select", { agent: key }).then(() => setScope("agent"))}
      />
      <Toolbar
        link={link}
        state={state}
        connected={!live.trouble}
        scope={scope}
        onScope={(next) => {
          if (next === "population" && agent) link.count(agent.tree);
          setScope(next);
        }}
        onControl={(action) => {
          setScrubbed(undefined);
          void link.order("control", { action });
        }}
      />
      <div className="debug-stage">
        {shape && marks ? (
          <LiveTree
            shape={shape}
            marks={marks}
            breakpoints={stops.breakpoints}
            selected={selected}
            onSelect={setSelected}
          >
            {!counting && (
              <ul className="debug-legend">
                {["running", "success", "failure", "halted"].map((tone) => (
                  <li key={tone} className="debug-dot" data-tone={tone}>
                    {tone}
                  </li>
                ))}
              </ul>
            )}
          </LiveTree>
        ) : (
          <p className="empty">{emptyText(state, scope)}</p>
        )}
        <div className="debug-notices" role="status">
          {live.trouble && (
            <p data-tone="failure">
              <Unplug /> Reconnecting: {live.trouble}.
            </p>
          )}
          {live.refusal && (
            <p data-tone="failure">
              <TriangleAlert /> {live.refusal}
              <button type="button" className="icon" title="Dismiss" onClick={link.dismiss}>
                <X />
              </button>
            </p>
          )}
          {past && (
            <p data-tone="halted">
              <History /> Looking back at frame {count(frame)}
            </p>
          )}
          {hit && !past && !live.trouble && (
            <p data-tone="running">
              <OctagonPause /> Breakpoint: {placeOf(hit, shape)}, on {hit.on}, in frame {count(hit.frame)}
            </p>
          )}
        </div>
      </div>
      {counting && population && shape && (
        <PopulationTable
          population={population}
          shape={shape}
          selected={selected}
          onSelect={setSelected}
          onReset={() => link.order("reset", { tree })}
        />
      )}
      {!counting && state.timeline && (
        <Timeline
          moments={moments}
          shape={shape}
          tree={tree}
          onSelect={setSelected}
          kept={state.timeline.frames}
          cursor={past?.frame}
          onScrub={(to) => setScrubbed(to === undefined ? undefined : { timeline, frame: to, moments, shapes })}
        />
      )}
      <aside className="debug-inspector" aria-label="Inspector">
        {agent && (
          <div key={agent.key}>
            <AgentHeading agent={agent} moment={moment} still={still} onClose={() => link.order("select", {})} />
            <Variables
              title="Variables"
              variables={state.variables ?? []}
              past={samples(false)}
              onSet={(path, value) => link.send("set", { agent: agent.key, path, value })}
            />
          </div>
        )}
        <Variables
          title="World variables"
          variables={state.world ?? []}
          past={samples(true)}
          onSet={(path, value) => link.send("set", { path, value })}
        />
        {shape && node && (
          <NodeDetails
            {...stops}
            tree={shape.name}
            node={node}
            description={project.catalog.nodes.find(({ type }) => type === node.type)?.description}
            tally={counting ? population?.nodes[index] : undefined}
          />
        )}
        <BreakpointList {...stops} shape={shape} />
        <Mistakes {...state.mistakes} />
      </aside>
    </div>
  );
}

function emptyText({ agent, trees }: State, scope: Scope) {
  if (scope === "population") return trees.length > 0 ? "" : "The game has no agents yet.";
  if (!agent) return "Pick an agent from the list, or click one in the game's overlay.";
  return agent.alive ? "This entity has no running tree." : "This agent has been removed.";
}
