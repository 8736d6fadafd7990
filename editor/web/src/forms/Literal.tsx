import { type ReactNode, useRef, useState } from "react";
import type { Run } from "../model/cell";
import { type Cell, member } from "../model/cell";
import { fromPlain, get, isNull, type Json, stringOf } from "../model/json";
import { compact, parse } from "../model/source";
import { TextField } from "../ui/TextField";
import { Checked } from "./Field";
import { List } from "./List";

const ZEROS = new Map<string, unknown>(
  Object.entries({ bool: false, number: 0, int: 0, duration: "0s", vec2: { x: 0, y: 0 }, string: "", entity: "" }),
);
const HINTS = new Map(
  Object.entries({ duration: "such as 1.5s", entity: "an entity's name", number: "", int: "", string: "" }),
);

export const zeroOf = (type: string) => fromPlain(type.startsWith("[]") ? [] : (ZEROS.get(type) ?? {}));

/** What is typed goes into the file even if it is wrong, as a string, so that the loader can say why. */
function fromText(type: string, text: string): Json {
  if (type === "string") return fromPlain(text);
  const trimmed = text.trim();
  if (type === "duration" || type === "entity") return fromPlain(trimmed);
  return parse(trimmed) ?? parse(trimmed.replace(/^(-?)\./, "$10.").replace(/\.$/, "")) ?? fromPlain(text);
}

interface TextProps {
  cell: Cell;
  type?: string;
  hint?: string;
  rows?: number;
  /** An empty field is then an empty string, and not a value left out. */
  required?: boolean;
  trim?: boolean;
  onFocus?(): void;
  onBlur?(): void;
}

export function TextInput({ cell, type = "string", hint, required, trim, ...passed }: TextProps) {
  const { value } = cell;
  const stored =
    !value || (isNull(value) && type !== "any")
      ? ""
      : ((type !== "any" ? stringOf(value) : undefined) ?? compact(value));
  const first = useRef<{ run: Run; stored: string; value?: Json }>(undefined);
  const onType = (text: string, run: Run) => {
    if (first.current?.run !== run) first.current = { run, stored, value };
    const empty = text === "" && !(required && type === "string");
    const next = empty ? undefined : fromText(type, trim ? text.trim() : text);
    const untouched = text === first.current.stored && (first.current.value || !next);
    cell.update(() => (untouched ? first.current?.value : next), { run });
  };
  const placeholder = value?.raw === '""' ? "(empty)" : (hint ?? HINTS.get(type) ?? "JSON");
  return <TextField {...passed} label={cell.label} value={stored} placeholder={placeholder} onType={onType} />;
}

/** A choice of names. One that the file has is shown even if it is not on offer. */
export function Select(props: {
  label: string;
  value?: string;
  options: readonly string[];
  blank?: string;
  onChange(value: string): void;
}) {
  const { value = "", blank } = props;
  return (
    <select aria-label={props.label} value={value} onChange={(event) => props.onChange(event.target.value)}>
      {(blank !== undefined || !value) && <option value="">{blank}</option>}
      {[...new Set([...props.options, value])].filter(Boolean).map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </select>
  );
}

interface Props {
  cell: Cell;
  type: string;
  /** What counts if the value is left out. */
  fallback?: Json;
  required?: boolean;
  trim?: boolean;
  choices?: readonly string[];
  /** What to call no choice. */
  blank?: string;
  /** Buttons that go beside the input. */
  children?: ReactNode;
}

/** The input for a literal of one of the catalog's types. */
export function Literal({ cell, type, fallback, required, trim, choices, blank, children }: Props): ReactNode {
  const { label, value } = cell;
  // A value of the wrong shape is shown as text, and stays so under the cursor whatever it becomes.
  const [typing, setTyping] = useState(false);
  const fits = (kind: Json["kind"]) => !typing && (isNull(value) || value?.kind === kind);
  const hint = fallback && (stringOf(fallback) ?? compact(fallback));
  if (type.startsWith("[]") && fits("array")) {
    const element = type.slice(2);
    return (
      <div className="control">
        <List cell={cell} blank={() => zeroOf(element)} row={(row) => <Literal cell={row} type={element} />} />
        {children}
      </div>
    );
  }
  let input: ReactNode;
  if (choices || type === "bool") {
    input = (
      <Select
        label={label}
        value={isNull(value) ? "" : (stringOf(value) ?? (value && compact(value)))}
        blank={blank ?? (hint ? `(${hint})` : "(default)")}
        options={choices ?? ["true", "false"]}
        onChange={(text) => cell.update(() => (text ? fromText(type, text) : undefined))}
      />
    );
  } else if (type === "vec2" && fits("object")) {
    const axes = ["x", "y"];
    input = (
      <div className="axes">
        {axes.map((axis) => (
          <TextInput
            key={axis}
            cell={member(cell, axis, `${label} ${axis}`, axes)}
            type="number"
            hint={get(fallback, axis)?.raw ?? axis}
          />
        ))}
      </div>
    );
  } else {
    input = (
      <TextInput
        cell={cell}
        type={type}
        hint={hint}
        required={required}
        trim={trim}
        onFocus={() => setTyping(true)}
        onBlur={() => setTyping(false)}
      />
    );
  }
  return (
    <Checked problems={cell.problems}>
      <div className="control">
        {input}
        {type === "string" && !choices && !value && (required || hint) && (
          <button
            type="button"
            className="icon"
            aria-label={`Make ${label} empty`}
            title="Use an empty string"
            onClick={() => cell.update(() => fromPlain(""))}
          >
            ""
          </button>
        )}
        {children}
      </div>
    </Checked>
  );
}
