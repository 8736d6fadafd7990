import { X } from "lucide-react";
import { allTriggers, type Breakpoint, type State } from "../generated/live";
import type { Compiled, ShapeNode } from "./protocol";
import { fullLabelOf } from "./words";

export const nodeAt = ({ tree, path, gone }: Breakpoint, shape?: Compiled) =>
  shape?.name === tree && !gone ? shape.nodes.find((node) => node.path === path) : undefined;

/** What to call a breakpoint's node, which may be in a tree that is not on show. */
export function placeOf(breakpoint: Breakpoint, shape?: Compiled) {
  const node = nodeAt(breakpoint, shape);
  return node ? fullLabelOf(node) : `${breakpoint.tree}: ${breakpoint.path.split("/").at(-1)}`;
}

/** Why a breakpoint cannot stop the game, or "". */
function obstacleTo({ tree, any, gone }: Breakpoint, { agent, trees }: State) {
  if (gone) return "Its node is no longer in the tree.";
  if (any) return trees?.some(({ name }) => name === tree) ? "" : `No agent runs ${tree} now.`;
  if (!agent) return "No agent is watched.";
  return trees?.find(({ id }) => id === agent.tree)?.name === tree ? "" : `The watched agent does not run ${tree}.`;
}

interface Props {
  breakpoints: Breakpoint[];
  shape?: Compiled;
  onChange(list: Breakpoint[]): void;
}

export function BreakOn(props: Props & { shape: Compiled; node: ShapeNode; any: boolean }) {
  const { breakpoints, shape, node, any, onChange } = props;
  const possible = allTriggers.filter((on) => node.category !== "condition" || (on !== "running" && on !== "halt"));
  return (
    <>
      <h2>Break on</h2>
      <div className="debug-triggers">
        {possible.map((on) => {
          const others = breakpoints.filter((b) => b.on !== on || nodeAt(b, shape) !== node);
          const set = others.length < breakpoints.length;
          const one = { tree: shape.name, path: node.path, mark: node.mark, on, any, gone: false };
          return (
            <button key={on} type="button" aria-pressed={set} onClick={() => onChange(set ? others : [...others, one])}>
              {on}
            </button>
          );
        })}
      </div>
    </>
  );
}

export function BreakpointList({ breakpoints, shape, game, onChange }: Props & { game: State }) {
  return (
    <section aria-label="Breakpoints">
      <h2>Breakpoints</h2>
      {breakpoints.length === 0 && <p className="muted">Click a node to stop the game when an agent gets there.</p>}
      {breakpoints.map((b, i) => (
        <div key={`${b.tree} ${b.path} ${b.on} ${b.gone && i}`} className="debug-breakpoint">
          <span className="lamp" data-tone={obstacleTo(b, game) ? "warning" : "failure"} title={`${b.tree}: ${b.path}`}>
            {placeOf(b, shape)} <small>on {b.on}</small>
          </span>
          <label>
            <input
              type="checkbox"
              checked={b.any}
              onChange={() => onChange(breakpoints.with(i, { ...b, any: !b.any }))}
            />
            any agent
          </label>
          <button type="button" className="icon" title="Remove" onClick={() => onChange(breakpoints.toSpliced(i, 1))}>
            <X />
          </button>
          {obstacleTo(b, game) && (
            <p className="complaint" data-tone="warning">
              {obstacleTo(b, game)}
            </p>
          )}
        </div>
      ))}
    </section>
  );
}
