import { Pause, Play, StepForward, TriangleAlert } from "lucide-react";
import { useEffect } from "react";
import type { Action, Version } from "../generated/live";
import { useStore } from "../store";
import { count, plural } from "../words";
import { problemsIn } from "./GameReport";
import type { Link } from "./link";

/** The game's state and its controls, which serve while editing too. */
export function GameBar({ link, versions, onReport }: { link: Link; versions: readonly Version[]; onReport(): void }) {
  const { game, trouble } = useStore(link);
  const control = (action: Action) => link.order("control", { action });
  const toggle = () => control(game?.paused ? "resume" : "pause");
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "F8" && event.key !== "F10") return;
      event.preventDefault();
      void (event.key === "F8" ? toggle() : control("step"));
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  const away = !game || !!trouble;
  const [word, tone] = away ? ["Offline", "failure"] : game.paused ? ["Paused", "running"] : ["Running", "success"];
  const problems = game ? problemsIn(game, versions) : 0;
  // A click leaves the focus where it is, so that the keys go on editing the tree.
  const button = { disabled: away, onMouseDown: (event: { preventDefault(): void }) => event.preventDefault() };
  return (
    <div className="game-bar">
      {problems > 0 && (
        <button type="button" data-tone="error" title={`${plural(problems, "problem")} in the game`} onClick={onReport}>
          <TriangleAlert /> {count(problems)}
        </button>
      )}
      {game && (
        <span className="debug-clock">
          {game.byTurns ? "round" : "frame"} <b data-testid="frame">{count(game.frame)}</b>
        </span>
      )}
      <output className="lamp" aria-label="Game" data-tone={tone} title={trouble}>
        {word}
      </output>
      <button
        type="button"
        {...button}
        className={game?.paused ? "toggle primary" : "toggle"}
        title="F8"
        onClick={toggle}
      >
        {game?.paused ? <Play /> : <Pause />} {game?.paused ? "Resume" : "Pause"}
      </button>
      <button
        type="button"
        {...button}
        title={game?.byTurns ? "Run until the next turn (F10)" : "Run one frame (F10)"}
        onClick={() => control("step")}
      >
        <StepForward /> Step
      </button>
    </div>
  );
}
