import { Moon, Search, X } from "lucide-react";
import { useEffect, useState } from "react";
import { api } from "../api";
import type { Agent, State } from "./protocol";
import { count, nameOf } from "./words";

interface Props {
  state: State;
  /** Narrows the list to the agents in a node. */
  filter?: { tree: number; node: number; label: string };
  onClear(): void;
  onPick(agent: Agent): void;
}

export function AgentList({ state, filter, onClear, onPick }: Props) {
  const [query, setQuery] = useState("");
  const [list, setList] = useState<{ agents: Agent[]; more: boolean }>();
  const [tree, node] = [filter?.tree, filter?.node];
  // A pause or a step refreshes the list at once.
  const still = `${state.session} ${state.paused && state.frame}`;
  useEffect(() => {
    let current = true;
    const load = async () => {
      const next = await api<typeof list>("live/agents", { query, tree, node }).catch(() => undefined);
      if (!current) return;
      if (next) setList(next);
      timer = setTimeout(load, 1000);
    };
    let timer = setTimeout(load, query ? 120 : 0);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [query, tree, node, still]);

  return (
    <aside className="debug-agents" aria-label="Agents">
      <h2>
        Agents <span>{count(state.trees.reduce((sum, { agents }) => sum + agents, 0))}</span>
      </h2>
      <label className="debug-search">
        <Search />
        <input
          type="search"
          aria-label="Search agents"
          placeholder="Name, tree or id"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
      </label>
      {filter && (
        <button type="button" className="debug-filter" title="List all agents" onClick={onClear}>
          <span>Now in {filter.label}</span> <X />
        </button>
      )}
      <ul>
        {list?.agents.map((agent) => (
          <li key={agent.key}>
            <button type="button" aria-current={agent.key === state.agent?.key} onClick={() => onPick(agent)}>
              <span>
                <b>{nameOf(agent)}</b>
                <small>
                  {agent.treeName} · #{agent.id}
                </small>
              </span>
              {agent.asleep && <Moon aria-label="asleep" />}
              <em>{agent.key === state.agent?.key ? state.agent.action : agent.action}</em>
            </button>
          </li>
        ))}
        {list?.agents.length === 0 && <li className="empty">No agents{query ? " match" : ""}.</li>}
        {list?.more && <li className="empty">These are the first {list.agents.length}. Search to find others.</li>}
      </ul>
    </aside>
  );
}
