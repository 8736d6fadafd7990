import { Pause, Play, StepForward, User, Users } from "lucide-react";
import { useEffect } from "react";
import type { Link } from "./link";
import type { State } from "./protocol";
import { count } from "./words";

export type Scope = "agent" | "population";

interface Props {
  link: Link;
  state: State;
  connected: boolean;
  scope: Scope;
  onScope(scope: Scope): void;
  onControl(action: "pause" | "resume" | "step"): void;
}

export function Toolbar({ link, state, connected, scope, onScope, onControl }: Props) {
  const toggle = () => onControl(state.paused ? "resume" : "pause");
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "F8" && event.key !== "F10") return;
      event.preventDefault();
      if (event.key === "F8") toggle();
      else onControl("step");
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  const [word, tone] = connected
    ? state.paused
      ? ["Paused", "running"]
      : ["Running", "success"]
    : ["Offline", "failure"];
  return (
    <div className="debug-toolbar">
      <button type="button" className={state.paused ? "primary" : ""} title="F8" disabled={!connected} onClick={toggle}>
        {state.paused ? <Play /> : <Pause />} {state.paused ? "Resume" : "Pause"}
      </button>
      <button type="button" title="Run one frame (F10)" disabled={!connected} onClick={() => onControl("step")}>
        <StepForward /> Step
      </button>
      <output className="debug-dot" aria-label="Game" data-tone={tone}>
        {word}
      </output>
      <span className="debug-clock">
        frame <b data-testid="frame">{count(state.frame)}</b> · {state.seconds.toFixed(1)} s
      </span>
      {scope === "population" && (
        <select
          aria-label="Counted tree"
          value={state.population?.tree}
          onChange={(e) => link.count(Number(e.target.value))}
        >
          {state.trees.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
      <nav className="segmented">
        <button type="button" aria-pressed={scope === "agent"} onClick={() => onScope("agent")}>
          <User /> Agent
        </button>
        <button type="button" aria-pressed={scope === "population"} onClick={() => onScope("population")}>
          <Users /> Population
        </button>
      </nav>
    </div>
  );
}
