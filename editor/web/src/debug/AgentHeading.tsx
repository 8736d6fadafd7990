import { User, X } from "lucide-react";
import type { Identity, Mode } from "../generated/live";
import { nameOf } from "./words";

export const modeTexts: Record<Mode, string> = {
  ticked: "Awake.",
  stopped: "Its tree was halted.",
  joined: "Not ticked since it was picked, so only running nodes are known.",
  changed: "Its tree or a variable has been changed since its last tick.",
  asleep: "Asleep until a timer or an event.",
  skipped: "Not ticked in this frame.",
  treeless: "It has no running tree.",
  gone: "Removed from the world.",
};

interface Props {
  agent: Identity;
  /** In frames between its ticks. */
  interval?: number;
  status: string;
  onClose?(): void;
}

export function AgentHeading({ agent, interval = 1, status, onClose }: Props) {
  return (
    <section aria-label="Watched agent">
      <header className="debug-title">
        <span className="type-icon" data-category="composite">
          <User />
        </span>
        <span>
          <b>{nameOf(agent)}</b>
          <small>
            {[agent.tree, `#${agent.id}`, interval > 1 && `every ${interval} frames`].filter(Boolean).join(" · ")}
          </small>
        </span>
        {onClose && (
          <button type="button" className="icon" title="Stop watching" onClick={onClose}>
            <X />
          </button>
        )}
      </header>
      <p className="muted">{status}</p>
    </section>
  );
}
