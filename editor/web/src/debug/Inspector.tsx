import { X } from "lucide-react";
import { Fragment } from "react";
import { TypeIcon } from "../canvas/TypeIcon";
import { type Breakpoint, type Shape, type ShapeNode, type Tally, triggers } from "./protocol";
import { count, duration, labelOf, paramsOf, successRate } from "./words";

export const sameBreakpoint = (a: Breakpoint, b: Breakpoint) => a.tree === b.tree && a.path === b.path && a.on === b.on;

export const toggled = (list: Breakpoint[], one: Breakpoint) =>
  list.some((b) => sameBreakpoint(b, one)) ? list.filter((b) => !sameBreakpoint(b, one)) : [...list, one];

/** What to call a breakpoint's node, which may be in a tree that is not on show. */
export function placeOf({ tree, path }: Breakpoint, shape?: Shape) {
  const node = shape?.name === tree ? shape.nodes.find((n) => n.path === path) : undefined;
  return node ? labelOf(node) : `${tree}: ${path.split("/").at(-1)}`;
}

interface BreakpointProps {
  breakpoints: Breakpoint[];
  onChange(list: Breakpoint[]): void;
}

interface NodeProps extends BreakpointProps {
  tree: string;
  node: ShapeNode;
  description?: string;
  tally?: Tally;
}

export function NodeDetails({ tree, node, description, tally, breakpoints, onChange }: NodeProps) {
  const facts = paramsOf(node);
  if (tally) {
    facts.push(
      ["agents now", count(tally.now)],
      ["success rate", successRate(tally)],
      ["halts", count(tally.halts)],
      ["time a frame", duration(tally.nanos)],
    );
  }
  const possible = triggers.filter((on) => node.category !== "condition" || (on !== "running" && on !== "halt"));
  return (
    <section aria-label="Node">
      <header className="debug-title" title={node.path}>
        <TypeIcon type={node.type} category={node.category} />
        <span>
          <b>{labelOf(node)}</b>
          <small>{node.name ? node.type : node.category}</small>
        </span>
      </header>
      {description && <p className="muted">{description}</p>}
      {facts.length > 0 && (
        <dl>
          {facts.map(([name, value]) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd title={value}>{value}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      <h2>Break on</h2>
      <div className="debug-triggers">
        {possible.map((on) => {
          const one = { tree, path: node.path, on };
          const set = breakpoints.some((b) => sameBreakpoint(b, one));
          return (
            <button key={on} type="button" aria-pressed={set} onClick={() => onChange(toggled(breakpoints, one))}>
              {on}
            </button>
          );
        })}
      </div>
    </section>
  );
}

export function BreakpointList({ breakpoints, shape, onChange }: BreakpointProps & { shape?: Shape }) {
  return (
    <section aria-label="Breakpoints">
      <h2>Breakpoints</h2>
      {breakpoints.length === 0 && (
        <p className="muted">Click a node to stop the game when the watched agent gets there.</p>
      )}
      {breakpoints.map((b) => (
        <div key={`${b.tree} ${b.path} ${b.on}`} className="debug-breakpoint" title={`${b.tree}: ${b.path}`}>
          <span>
            {placeOf(b, shape)} <small>on {b.on}</small>
          </span>
          <button type="button" className="icon" title="Remove" onClick={() => onChange(toggled(breakpoints, b))}>
            <X />
          </button>
        </div>
      ))}
    </section>
  );
}
