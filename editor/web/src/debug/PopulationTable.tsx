import { RotateCcw } from "lucide-react";
import { useState } from "react";
import type { Population, Tally } from "../generated/live";
import { count, plural } from "../words";
import type { Selection } from "./LiveTree";
import { ancestors, type Compiled, hasCounted } from "./protocol";
import { duration, fullLabelOf, successRate } from "./words";

const MAX_ROWS = 200;

interface Column {
  title: string;
  rank(tally: Tally): number;
  text(tally: Tally): string;
  /** Draws a bar, in proportion to the rank. */
  bar?: boolean;
}

const columns: Column[] = [
  { title: "Agents now", rank: (t) => t.now, text: (t) => count(t.now), bar: true },
  { title: "Success", rank: (t) => t.successes / (t.successes + t.failures || 1), text: successRate },
  { title: "Ticks", rank: (t) => t.ticks, text: (t) => (t.ticks + t.now ? count(t.ticks) : "never reached") },
  { title: "Halts", rank: (t) => t.halts, text: (t) => count(t.halts) },
  { title: "Time a frame", rank: (t) => t.nanos, text: (t) => duration(t.nanos), bar: true },
];

interface Props extends Selection {
  population: Population;
  shape: Compiled;
  unit: string;
  onReset(): void;
}

export function PopulationTable({ population, shape, selected, onSelect, onReset, unit }: Props) {
  const [order, setOrder] = useState<{ column: Column; sign: number }>();
  const rows = shape.nodes.flatMap((node, i) => {
    const tally = population.nodes?.[i];
    return tally ? [{ node, tally }] : [];
  });
  if (order) rows.sort((a, b) => order.sign * (order.column.rank(a.tally) - order.column.rank(b.tally)));
  const most = columns.map((column) => rows.reduce((max, { tally }) => Math.max(max, column.rank(tally)), 1));
  const unreached = rows.filter(({ tally }) => tally.ticks + tally.now === 0).length;
  const nanos = rows.reduce((sum, { tally }) => sum + tally.nanos, 0);
  return (
    <footer className="debug-dock">
      <section className="debug-table" aria-label="Population">
        <header>
          <h2>Population</h2>
          <span className="debug-clock">
            <b>{plural(population.agents, "agent")}</b>{" "}
            {hasCounted(population)
              ? `over ${plural(population.frames, unit)} · ${duration(nanos)} a ${unit} · ${plural(unreached, "node")} never reached`
              : "· Nothing is counted until the game runs."}
          </span>
          <button type="button" onClick={onReset}>
            <RotateCcw /> Reset
          </button>
        </header>
        <div>
          <table>
            <thead>
              <tr>
                <th>
                  <button type="button" onClick={() => setOrder(undefined)}>
                    Node
                  </button>
                </th>
                {columns.map((column) => {
                  const sign = order?.column === column ? order.sign : 0;
                  return (
                    <th key={column.title} aria-sort={sign ? (sign < 0 ? "descending" : "ascending") : undefined}>
                      <button type="button" onClick={() => setOrder({ column, sign: -sign || -1 })}>
                        {column.title.replace("frame", unit)}
                      </button>
                    </th>
                  );
                })}
              </tr>
            </thead>
            <tbody>
              {rows.slice(0, MAX_ROWS).map(({ node, tally }) => (
                <tr key={node.key} aria-current={node.key === selected} className={tally.ticks ? "" : "muted"}>
                  <td data-category={node.category}>
                    <button
                      type="button"
                      style={{ marginLeft: order ? 0 : Math.min([...ancestors(shape, node)].length, 10) * 12 }}
                      onClick={() => onSelect(node.key)}
                    >
                      {fullLabelOf(node)}
                    </button>
                  </td>
                  {columns.map((column, i) => (
                    <td key={column.title}>
                      {column.rank(tally) > 0 || hasCounted(population) ? column.text(tally) : "–"}
                      {column.bar && (
                        <span className="debug-bar">
                          <span style={{ width: `${(100 * column.rank(tally)) / (most[i] ?? 1)}%` }} />
                        </span>
                      )}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          {rows.length > MAX_ROWS && <p className="empty">These are the first {MAX_ROWS}. Sort to see others.</p>}
        </div>
      </section>
    </footer>
  );
}
