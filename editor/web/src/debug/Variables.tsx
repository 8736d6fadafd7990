import { useState } from "react";
import { messageOf } from "../api";
import type { Variable } from "../generated/live";
import { TextField } from "../ui/TextField";
import { isRefusal } from "./protocol";
import type { Sight } from "./sight";
import { plain } from "./words";

/** A number's row keeps its shape as the number changes. */
const isLong = (type: string, value: string) => type === "vec2" || (value.length > 14 && Number.isNaN(Number(value)));

const titleOf = (world: boolean) => (world ? "World variables" : "Variables");

/** The values that were recorded in the frame on show, or the last that there were. */
export function PastVariables({ sight, world }: { sight: Sight; world: boolean }) {
  const samples = sight.latest(({ tree }) => tree)?.values?.filter((sample) => sample.world === world);
  if (!samples?.length) return null;
  return (
    <section aria-label={titleOf(world)}>
      <h2>
        {titleOf(world)} <span>as they were</span>
      </h2>
      {samples.map(({ path, type, value }) => (
        <div key={path} className="debug-field" data-long={isLong(type, value)}>
          <span>
            {path} <small>{type}</small>
          </span>
          <output aria-label={path}>{plain(value)}</output>
        </div>
      ))}
    </section>
  );
}

interface Props {
  world: boolean;
  variables: Variable[] | null;
  onSet(path: string, value: string): Promise<void>;
}

export function Variables({ world, variables, onSet }: Props) {
  if (!variables?.length) return null;
  return (
    <section aria-label={titleOf(world)}>
      <h2>{titleOf(world)}</h2>
      {variables.map((variable) => (
        <Field key={variable.path} {...variable} onSet={(value) => onSet(variable.path, value)} />
      ))}
    </section>
  );
}

function Field({ path, type, doc, value, summary, onSet }: Variable & { onSet(value: string): Promise<void> }) {
  const [refusal, setRefused] = useState<{ text?: string; reason: string; over: string }>();
  // What the game has refused gives way to a new value. What has not reached the game is not shown as the value at all.
  const refused = refusal?.over === value ? refusal : undefined;
  // Strings are typed without their quotes.
  const quoted = type === "string" || type === "duration" || type === "entity";
  const set = (text: string) =>
    onSet(quoted ? JSON.stringify(text) : text).then(
      () => setRefused(undefined),
      (failure) => setRefused({ text: isRefusal(failure) ? text : undefined, reason: messageOf(failure), over: value }),
    );
  return (
    <div className="debug-field" data-long={isLong(type, value)}>
      <span title={doc}>
        {path} <small>{type}</small>
      </span>
      {type === "bool" && !summary ? (
        <input
          aria-label={path}
          type="checkbox"
          checked={value === "true"}
          onChange={(e) => set(`${e.target.checked}`)}
        />
      ) : (
        <TextField
          label={path}
          aria-invalid={!!refused}
          placeholder={summary ? value : ""}
          title={`${value}\nEnter sets it, and Escape goes back`}
          value={refused?.text ?? (summary ? "" : quoted ? plain(value) : value)}
          onCommit={set}
          onChord={(chord) => chord === "Escape" && setRefused(undefined)}
        />
      )}
      {refused && (
        <p className="complaint" data-tone="error" role="alert">
          {refused.reason}
        </p>
      )}
    </div>
  );
}
