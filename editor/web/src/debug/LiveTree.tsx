import { type ReactNode, useMemo, useState } from "react";
import { type Decoration, type PlainNode, TreeCanvas } from "../canvas/TreeCanvas";
import type { Moment } from "./history";
import type { Breakpoint, Population, Shape } from "./protocol";
import { count, paramsOf, successRate } from "./words";

/** How a view marks the node at an index. */
export type Marks = (node: number) => Decoration;

export function agentMarks(moment: Moment): Marks {
  return (node) => {
    const status = moment.statuses.get(node);
    return { status, dimmed: !status };
  };
}

/** Adds badges for what changed, which are readable only while the picture stands still. */
export function withChanges(marks: Marks, moment: Moment): Marks {
  const words = { flip: "flipped", halt: "halted", start: "started", variable: "", life: "" };
  return (node) => ({
    ...marks(node),
    badges: moment.changes.filter((c) => c.node === node).map((c) => ({ text: words[c.kind], tone: c.tone })),
  });
}

export function populationMarks({ nodes, agents, frames }: Population): Marks {
  return (node) => {
    const tally = nodes[node];
    if (!tally || tally.ticks + tally.now === 0) {
      return { dimmed: true, badges: frames > 0 ? [{ text: "never reached" }] : [] };
    }
    const badges: Decoration["badges"] = [];
    if (tally.successes + tally.failures > 0) badges.push({ text: `${successRate(tally)} ✓`, title: "Success rate" });
    if (tally.now > 0) badges.push({ text: count(tally.now), tone: "running", title: "Agents in it now" });
    return { badges, meter: Math.ceil((100 * tally.now) / Math.max(agents, 1)) / 100 };
  };
}

/** Nodes are known by their paths, so that folds and the selection outlast a reload. */
function nest(shape: Shape) {
  const made = shape.nodes.map((node) => ({
    id: node.path,
    type: node.type,
    category: node.category,
    name: node.name,
    detail: paramsOf(node)
      .filter(([name]) => !node.calls || name === "tree")
      .map(([name, value]) => (node.name || node.calls ? value : `${name} ${value}`))
      .join(", "),
    children: [] as PlainNode[],
  }));
  for (const [i, node] of made.entries()) made[shape.nodes[i]?.parent ?? -1]?.children.push(node);
  return { root: made[0], indexes: new Map(made.map((node, i) => [node.id, i])) };
}

interface Props {
  shape: Shape;
  marks: Marks;
  breakpoints: Breakpoint[];
  selected?: string;
  onSelect(path?: string): void;
  children?: ReactNode;
}

export function LiveTree({ shape, marks, breakpoints, selected, onSelect, children }: Props) {
  const { root, indexes } = useMemo(() => nest(shape), [shape]);
  const [collapsed, setCollapsed] = useState<ReadonlySet<string>>(new Set());
  if (!root) return null;
  const stops = new Set(breakpoints.filter((b) => b.tree === shape.name).map((b) => b.path));
  const toggle = (id: string) => {
    const next = new Set(collapsed);
    if (!next.delete(id)) next.add(id);
    setCollapsed(next);
  };
  return (
    <TreeCanvas
      root={root}
      viewKey={shape.name}
      decorate={({ id }) => ({ ...marks(indexes.get(id) ?? -1), breakpoint: stops.has(id) })}
      selected={selected}
      collapsed={collapsed}
      onToggle={toggle}
      onClick={(id) => onSelect(id)}
      onPaneClick={() => onSelect()}
    >
      {children}
    </TreeCanvas>
  );
}
