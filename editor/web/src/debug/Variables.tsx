import { useState } from "react";
import { messageOf } from "../api";
import type { Sample, Variable } from "./protocol";
import { plain } from "./words";

interface Props {
  title: string;
  variables: Variable[];
  /** The values in a past frame, which are shown instead and cannot be changed. */
  past?: Sample[];
  onSet(path: string, value: string): Promise<void>;
}

export function Variables({ title, variables, past, onSet }: Props) {
  const rows = variables.map((v) => {
    const sample = past?.find(({ path }) => path === v.path);
    return past ? { ...v, value: sample?.value ?? "not recorded", summary: !sample } : v;
  });
  if (rows.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2>
        {title} {past && <span>as they were</span>}
      </h2>
      {rows.map((v) => (
        <Field key={`${v.path} ${!past}`} variable={v} locked={!!past} onSet={(value) => onSet(v.path, value)} />
      ))}
    </section>
  );
}

function Field(props: { variable: Variable; locked: boolean; onSet(value: string): Promise<void> }) {
  const { path, type, doc, value, summary } = props.variable;
  const [draft, setDraft] = useState<string>();
  const [error, setError] = useState("");
  // Strings are typed without their quotes.
  const quoted = type === "string" || type === "duration" || type === "entity";
  const forget = () => {
    setDraft(undefined);
    setError("");
  };
  const set = (text: string) =>
    props.onSet(quoted ? JSON.stringify(text) : text).then(forget, (failure) => setError(messageOf(failure)));
  const common = { "aria-label": path, "aria-invalid": !!error, disabled: props.locked };
  return (
    <div className="debug-field">
      <span title={[path, doc].filter(Boolean).join("\n")}>
        {path} <small>{type}</small>
      </span>
      {type === "bool" && !summary ? (
        <input {...common} type="checkbox" checked={value === "true"} onChange={(e) => set(`${e.target.checked}`)} />
      ) : (
        <input
          {...common}
          spellCheck={false}
          className={draft === undefined ? "" : "edited"}
          placeholder={summary ? value : ""}
          title={summary ? value : "Enter sets it, and Escape goes back"}
          value={draft ?? (summary ? "" : quoted ? plain(value) : value)}
          onChange={(event) => setDraft(event.target.value)}
          onBlur={() => draft === undefined || set(draft)}
          onKeyDown={({ key }) => {
            if (key === "Enter" && draft !== undefined) void set(draft);
            if (key === "Escape") forget();
          }}
        />
      )}
      {error && <p role="alert">{error}</p>}
    </div>
  );
}
