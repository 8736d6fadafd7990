import { type ReactNode, type Ref, useMemo, useState } from "react";
import { type CanvasHandle, type Decoration, type PlainNode, TreeCanvas } from "../canvas/TreeCanvas";
import type { Breakpoint, Population, Tally } from "../generated/live";
import { count } from "../words";
import { nodeAt } from "./Breakpoints";
import { ancestors, type Compiled, hasCounted, outcomes } from "./protocol";
import type { Sight } from "./sight";
import { successRate } from "./words";

/** The selected node's key, and the way to change it. */
export interface Selection {
  selected?: string;
  onSelect(key?: string): void;
}

interface Shared extends Selection {
  breakpoints?: Breakpoint[];
  /** The selected node is brought into view again when this changes. */
  turn?: unknown;
}

const badgeTexts = { flip: "flipped", halt: "halted", start: "started", variable: "", life: "" };

/** One agent's tree in one frame. With nothing selected, the view follows the running action. */
export function AgentTree({ sight, still, ...shared }: Shared & { sight: Sight; still: boolean }) {
  const { shape, moment, frame } = sight;
  if (!shape) return <p className="empty">This entity has no running tree.</p>;
  // Badges can be read only while the picture stands still.
  const changes = still && moment.from === frame ? moment.changes : [];
  const mark = (key: string): Decoration => ({
    status: moment.statuses.get(key),
    dimmed: !moment.statuses.has(key),
    badges: changes.filter((change) => change.key === key).map(({ kind, tone }) => ({ text: badgeTexts[kind], tone })),
  });
  const running = shape.nodes.findLast(({ key }) => moment.statuses.get(key) === "running");
  return (
    <LiveTree {...shared} shape={shape} mark={mark} followed={running?.key}>
      <ul className="debug-legend">
        {outcomes.map((tone) => (
          <li key={tone} className="lamp" data-tone={tone}>
            {tone}
          </li>
        ))}
      </ul>
    </LiveTree>
  );
}

function tallyMark(tally: Tally | undefined, population: Population): Decoration {
  const { agents } = population;
  if (!tally || tally.ticks + tally.now === 0)
    return { dimmed: true, badges: hasCounted(population) ? [{ text: "never reached" }] : [] };
  const badges: Decoration["badges"] = [];
  if (tally.successes + tally.failures > 0) badges.push({ text: `${successRate(tally)} ✓`, title: "Success rate" });
  if (tally.now > 0) badges.push({ text: count(tally.now), tone: "running", title: "Agents in it now" });
  return { badges, meter: Math.ceil((100 * tally.now) / Math.max(agents, 1)) / 100 };
}

export function PopulationTree({ population, ...shared }: Shared & { shape: Compiled; population: Population }) {
  return <LiveTree {...shared} mark={(_, index) => tallyMark(population.nodes?.[index], population)} />;
}

function nest({ nodes }: Compiled) {
  const made = nodes.map(({ key, type, category, name, summary }) => ({
    ...{ id: key, type, category, name, detail: summary },
    children: [] as PlainNode[],
  }));
  for (const [i, node] of made.entries()) made[nodes[i]?.parent ?? -1]?.children.push(node);
  return { root: made[0], indexes: new Map(made.map((node, i) => [node.id, i])) };
}

interface Props extends Shared {
  shape: Compiled;
  mark(key: string, index: number): Decoration;
  followed?: string;
  onOpen?(key: string): void;
  ref?: Ref<CanvasHandle>;
  children?: ReactNode;
}

export function LiveTree(props: Props) {
  const { shape, mark, followed, breakpoints = [], selected, turn, onSelect, children } = props;
  const { root, indexes } = useMemo(() => nest(shape), [shape]);
  const [collapsed, setCollapsed] = useState<ReadonlySet<string>>(new Set());
  if (!root) return null;
  const stops = new Set(breakpoints.map((breakpoint) => nodeAt(breakpoint, shape)?.key));
  const wanted = shape.nodes[indexes.get(selected ?? "") ?? indexes.get(followed ?? "") ?? -1];
  const visible = wanted && ([...ancestors(shape, wanted)].findLast(({ key }) => collapsed.has(key)) ?? wanted);
  const toggle = (id: string) => {
    const next = new Set(collapsed);
    if (!next.delete(id)) next.add(id);
    setCollapsed(next);
  };
  return (
    <TreeCanvas
      ref={props.ref}
      root={root}
      onDoubleClick={props.onOpen}
      viewKey={shape.name}
      decorate={({ id }) => ({ ...mark(id, indexes.get(id) ?? -1), breakpoint: stops.has(id) })}
      selected={selected}
      sought={{ id: visible?.key, turn }}
      collapsed={collapsed}
      onToggle={toggle}
      onClick={(id) => onSelect(id)}
      onPaneClick={() => onSelect()}
    >
      {children}
    </TreeCanvas>
  );
}
