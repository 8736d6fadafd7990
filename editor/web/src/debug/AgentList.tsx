import { Moon, Search, X } from "lucide-react";
import { useState } from "react";
import type { State } from "../generated/live";
import { TextField } from "../ui/TextField";
import { count } from "../words";
import { usePolled } from "./polling";
import { agentsIn } from "./protocol";
import { nameOf } from "./words";

interface Props {
  game: State;
  /** Narrows the list to the agents in a node. */
  filter?: { tree: number; node: number; label: string };
  onClear(): void;
  onPick(key: string): void;
}

export function AgentList({ game, filter, onClear, onPick }: Props) {
  const [query, setQuery] = useState("");
  // A pause or a step refreshes the list at once.
  const still = `${game.session} ${game.paused && game.frame}`;
  const { answer } = usePolled("agents", { query, tree: filter?.tree, node: filter?.node }, 1000, still);
  const agents = answer?.agents ?? [];

  return (
    <section className="debug-agents" aria-label="Agents">
      <h2>
        Agents <span>{count(agentsIn(game))}</span>
      </h2>
      <div className="debug-search">
        <Search />
        <TextField type="search" label="Search agents" placeholder="Name, tree or id" value={query} onType={setQuery} />
      </div>
      {filter && (
        <button type="button" className="debug-filter" title="List all agents" onClick={onClear}>
          <span>Now in {filter.label}</span> <X />
        </button>
      )}
      <ul>
        {agents.map((agent) => (
          <li key={agent.key}>
            <button type="button" aria-current={agent.key === game.agent?.key} onClick={() => onPick(agent.key)}>
              <span>
                <b>{nameOf(agent)}</b>
                <small>
                  {agent.treeName} · #{agent.id}
                </small>
              </span>
              {agent.asleep && <Moon aria-label="asleep" />}
              <em>{agent.key === game.agent?.key ? game.agent.action : agent.action}</em>
            </button>
          </li>
        ))}
        {answer && agents.length === 0 && <li className="empty">No agents{query ? " match" : ""}.</li>}
        {answer?.more && <li className="empty">These are the first {agents.length}. Search to find others.</li>}
      </ul>
    </section>
  );
}
