import { User, X } from "lucide-react";
import type { Moment } from "./history";
import type { Agent, Span } from "./protocol";
import { nameOf } from "./words";

const reasons: Record<Span["mode"], string> = {
  ticked: "",
  stopped: "Its tree was halted.",
  joined: "Not ticked since it was picked, so only running nodes are known.",
  asleep: "Asleep until a timer or an event.",
  skipped: "Not ticked in this frame.",
  treeless: "It has no running tree.",
  gone: "Removed from the world.",
};

interface Props {
  agent: Agent;
  moment?: Moment;
  /** The picture is of one frame, so a skipped one is worth a word. */
  still: boolean;
  onClose(): void;
}

export function AgentHeading({ agent, moment, still, onClose }: Props) {
  const mode = moment?.mode === "skipped" && !still ? "ticked" : (moment?.mode ?? "ticked");
  const pace = agent.interval > 1 && `every ${agent.interval} frames`;
  return (
    <section aria-label="Watched agent">
      <header className="debug-title">
        <span className="type-icon" data-category={agent.alive ? "composite" : "unknown"}>
          <User />
        </span>
        <span>
          <b>{nameOf(agent)}</b>
          <small>{[agent.treeName, `#${agent.id}`, pace].filter(Boolean).join(" · ")}</small>
        </span>
        <button type="button" className="icon" title="Stop watching" onClick={onClose}>
          <X />
        </button>
      </header>
      <p className="muted">{reasons[mode] || "Awake."}</p>
    </section>
  );
}
