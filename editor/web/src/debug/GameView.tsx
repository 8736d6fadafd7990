import { useEffect, useRef } from "react";
import type { State, Version } from "../generated/live";
import { useStore } from "../store";
import { AgentList } from "./AgentList";
import { BreakOn, BreakpointList, nodeAt } from "./Breakpoints";
import type { Viewing } from "./DebugView";
import { GameReport } from "./GameReport";
import { AgentTree, PopulationTree } from "./LiveTree";
import type { Link, Snapshot } from "./link";
import { NodeDetails } from "./NodeDetails";
import { Notices } from "./Notices";
import { PopulationTable } from "./PopulationTable";
import { agentsIn } from "./protocol";
import { Rooms } from "./Rooms";
import { useSight } from "./sight";
import { Timeline } from "./Timeline";
import { OpenTimeline, SaveTimeline, Toolbar } from "./Toolbar";
import { Watched } from "./Watched";
import { Why } from "./Why";
import { WorldMap } from "./WorldMap";
import { labelOf } from "./words";

interface Props extends Viewing {
  link: Link;
  versions: readonly Version[];
}

export function GameView(props: Props) {
  const { link } = props;
  const live = useStore(link);
  useEffect(() => {
    link.counting = true;
  }, [link]);
  return (
    <div className="debug" data-offline={!!live.trouble}>
      {live.game ? (
        <Attached {...props} live={live} game={live.game} />
      ) : (
        <>
          <aside className="debug-lists">
            <Rooms link={link} />
          </aside>
          <div className="debug-stage">
            <div className="empty debug-blank">
              <p>Waiting for the game{live.trouble && `: ${live.trouble.replace(/\.$/, "")}`}.</p>
              <OpenTimeline onOpen={props.onOpen}>Open a timeline</OpenTimeline>
              {props.notice}
            </div>
          </div>
        </>
      )}
    </div>
  );
}

function Attached(props: Props & { live: Snapshot; game: State }) {
  const { link, live, game, versions, selected, onSelect, onView } = props;
  const { agent, sought, population, hit } = game;
  // A pause, a step or another agent ends a look back.
  const present = `${game.session} ${game.timeline?.id} ${game.paused && game.frame}`;
  const sight = useSight(live.past, present);
  const view = props.view ?? (agent ? "Tree" : "Population");
  const counting = view === "Population";
  const shape = counting ? live.past.shapes.get(population?.tree ?? 0) : sight?.shape;
  const index = shape?.nodes.findIndex(({ key }) => key === selected) ?? -1;
  const node = shape?.nodes[index];
  const { breakpoints } = live.wishes;
  const stops = { breakpoints, shape, onChange: link.setBreakpoints };
  const treeProps = { breakpoints, selected, onSelect, turn: hit?.frame };

  // A click in the game's overlay, or a breakpoint, brings the agent forward.
  const news = `${agent?.key} ${hit?.frame}`;
  const seen = useRef(news);
  useEffect(() => {
    if (seen.current === news) return;
    seen.current = news;
    if (agent && counting) onView("Tree");
    if (hit) onSelect(nodeAt(hit, sight?.shape)?.key);
  });
  const watch = (key: string) => link.order("select", { agent: key });

  const stage = () => {
    if (view === "Map") return <WorldMap key={game.session} agents={agentsIn(game)} cue={present} onPick={watch} />;
    if (counting && population && shape) return <PopulationTree {...treeProps} shape={shape} population={population} />;
    if (counting) return <p className="empty">{game.trees?.length ? "" : "The game has no agents yet."}</p>;
    if (!sight) return <p className="empty">Pick an agent from the list or the map, or in the game's overlay.</p>;
    if (view === "Why") return <Why sight={sight} selected={selected} onSelect={onSelect} />;
    return <AgentTree {...treeProps} sight={sight} still={game.paused || sight.lookingBack} />;
  };

  return (
    <>
      <aside className="debug-lists">
        <Rooms link={link} session={game.session} />
        <AgentList
          game={game}
          filter={
            counting && node && population ? { tree: population.tree, node: index, label: labelOf(node) } : undefined
          }
          onClear={() => onSelect()}
          onPick={(key) => watch(key).then(() => counting && onView("Tree"))}
        />
      </aside>
      <Toolbar
        views={["Tree", "Why", "Map", "Population"]}
        view={view}
        onView={(next) => {
          if (next === "Population" && agent) link.count(agent.tree);
          if (next === "Population" || next === "Map") sight?.leave();
          onView(next);
        }}
      >
        {counting ? (
          <select
            aria-label="Counted tree"
            value={population?.tree}
            onChange={(e) => link.count(Number(e.target.value))}
          >
            {game.trees?.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        ) : (
          <SaveTimeline recording={sight && sought ? { agent: sought, past: sight } : undefined} />
        )}
        <OpenTimeline onOpen={props.onOpen} />
      </Toolbar>
      <div className="debug-stage">
        <div role="status">
          {props.notice}
          <Notices link={link} live={live} game={game} versions={versions} sight={sight} onShow={props.onShow} />
        </div>
        {stage()}
      </div>
      {counting && population && shape && (
        <PopulationTable
          {...{ population, shape, selected, onSelect }}
          unit={game.byTurns ? "round" : "frame"}
          onReset={() => link.order("reset", { tree: population.tree })}
        />
      )}
      {sight && !counting && view !== "Map" && (
        <Timeline sight={sight} live onSelect={onSelect} onTest={props.onTest} />
      )}
      <aside className="debug-inspector" aria-label="Inspector">
        <Watched link={link} game={game} sight={sight}>
          {shape && node && (
            <NodeDetails node={node} catalog={props.catalog}>
              <BreakOn {...stops} shape={shape} node={node} any={counting} />
            </NodeDetails>
          )}
          <BreakpointList {...stops} game={game} />
        </Watched>
        <GameReport game={game} versions={versions} />
      </aside>
    </>
  );
}
