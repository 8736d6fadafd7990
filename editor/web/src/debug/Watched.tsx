import type { ReactNode } from "react";
import type { State } from "../generated/live";
import { AgentHeading, modeTexts } from "./AgentHeading";
import type { Link } from "./link";
import type { Sight } from "./sight";
import { PastVariables, Variables } from "./Variables";

interface Props {
  link: Link;
  game: State;
  sight?: Sight;
  /** Goes above the variables, which may be many. */
  children: ReactNode;
}

/** The watched agent, with its variables and the world's. */
export function Watched({ link, game, sight, children }: Props) {
  const { agent, sought } = game;
  const back = sight?.lookingBack;
  // A skipped frame is worth a word only while the picture is of one frame.
  const mode = sight?.moment.mode === "skipped" && !game.paused && !back ? "ticked" : sight?.moment.mode;
  return (
    <div key={game.session + agent?.key}>
      {sought && (
        <AgentHeading
          agent={sought}
          interval={agent?.interval}
          status={agent ? modeTexts[mode ?? "joined"] : "Not in this world yet. It is watched when it turns up."}
          onClose={() => link.order("select", {})}
        />
      )}
      {children}
      {sight && (back || !agent?.tree) ? (
        <PastVariables sight={sight} world={false} />
      ) : (
        <Variables
          world={false}
          variables={game.variables}
          onSet={(path, value) => link.send("set", { agent: agent?.key, path, value })}
        />
      )}
      {!back && game.fields && (
        <section aria-label="Fields">
          <h2>Its own fields</h2>
          {game.fields.map(({ path, value }) => (
            <div key={path} className="debug-field">
              <span>{path}</span>
              <output aria-label={path}>{value}</output>
            </div>
          ))}
        </section>
      )}
      {back ? (
        <PastVariables sight={sight} world />
      ) : (
        <Variables world variables={game.world} onSet={(path, value) => link.send("set", { path, value })} />
      )}
    </div>
  );
}
