import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import {
  array,
  elements,
  fromPlain,
  get,
  insertAt,
  type Json,
  removeAt,
  replaceAt,
  set,
  stringOf,
  unlessEmpty,
} from "../model/json";
import { compact, parse } from "../model/source";
import { chordOf } from "./chords";

export interface ValueProps {
  label: string;
  value?: Json;
  /** Undefined leaves the value out of the file. */
  onChange(value?: Json): void;
}

const TEXT_TYPES = ["string", "duration", "entity"];
const ZEROS = new Map<string, unknown>(
  Object.entries({ bool: false, number: 0, int: 0, duration: "0s", vec2: { x: 0, y: 0 }, string: "", entity: "" }),
);
const HINTS = new Map(
  Object.entries({ duration: "such as 1.5s", entity: "an entity's name", number: "", int: "", string: "" }),
);

export const zeroOf = (type: string) => fromPlain(type.startsWith("[]") ? [] : (ZEROS.get(type) ?? {}));

/** What is typed goes into the file even if it is wrong, as a string, so that the loader can say why. */
function fromText(type: string, text: string): Json {
  if (TEXT_TYPES.includes(type)) return fromPlain(text);
  return (
    parse(text) ??
    parse(
      text
        .trim()
        .replace(/^(-?)\./, "$10.")
        .replace(/\.$/, ""),
    ) ??
    fromPlain(text)
  );
}

export function TextInput({ label, value, onChange, type, hint }: ValueProps & { type: string; hint?: string }) {
  // "1." is stored as 1, but must stay as typed until the field is left or the edit undone.
  const [typed, setTyped] = useState<string>();
  const stored = value ? ((type !== "any" ? stringOf(value) : undefined) ?? compact(value)) : "";
  return (
    <input
      aria-label={label}
      spellCheck={false}
      placeholder={hint ?? HINTS.get(type) ?? "JSON"}
      value={typed ?? stored}
      onKeyDown={(event) =>
        (event.ctrlKey || event.metaKey) &&
        ["Z", "Y"].includes(chordOf(event.nativeEvent).slice(-1)) &&
        setTyped(undefined)
      }
      onBlur={() => setTyped(undefined)}
      onChange={({ target: { value: text } }) => {
        onChange(text === "" ? undefined : fromText(type, text));
        setTyped(text);
      }}
    />
  );
}

/** A choice of names. One that the file has is shown even if it is not on offer. */
export function Select(props: {
  label: string;
  value?: string;
  options: readonly string[];
  blank?: string;
  onChange(value: string): void;
  children?: ReactNode;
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
      {props.children}
    </select>
  );
}

export function List({
  label,
  value,
  onChange,
  blank,
  row,
}: ValueProps & { blank(): Json; row(props: ValueProps): ReactNode }) {
  const list = value?.kind === "array" ? value : array([]);
  const rows = elements(list).map((entry, index) => ({ entry, index, name: `${label} ${index + 1}` }));
  return (
    <div className="list">
      {rows.map(({ entry, index, name }) => (
        <div className="pair" key={name}>
          {row({
            label: name,
            value: entry,
            onChange: (next) => onChange(replaceAt(list, index, next ?? fromPlain(""))),
          })}
          <button
            type="button"
            className="icon"
            aria-label={`Remove ${name}`}
            onClick={() => onChange(unlessEmpty(removeAt(list, index)))}
          >
            <X />
          </button>
        </div>
      ))}
      <button
        type="button"
        className="quiet"
        aria-label={`Add to ${label}`}
        onClick={() => onChange(insertAt(list, rows.length, blank()))}
      >
        <Plus /> Add
      </button>
    </div>
  );
}

/** The input for a literal of one of the catalog's types. */
export function Literal(props: ValueProps & { type: string; fallback?: Json; choices?: string[] }): ReactNode {
  const { label, value, onChange, type, fallback, choices } = props;
  const hint = fallback && (stringOf(fallback) ?? compact(fallback));
  if (choices || type === "bool") {
    const shown = stringOf(value) ?? (value && compact(value));
    return (
      <Select
        label={label}
        value={shown}
        blank={hint ? `(${hint})` : "(default)"}
        options={choices ?? ["true", "false"]}
        onChange={(text) => onChange(text ? fromText(type, text) : undefined)}
      />
    );
  }
  if (type.startsWith("[]") && (!value || value.kind === "array")) {
    return (
      <List
        label={label}
        value={value}
        onChange={onChange}
        blank={() => zeroOf(type.slice(2))}
        row={(entry) => <Literal {...entry} type={type.slice(2)} />}
      />
    );
  }
  if (type === "vec2" && (!stringOf(value) || value?.kind === "object")) {
    return (
      <div className="pair">
        {["x", "y"].map((axis) => (
          <TextInput
            key={axis}
            label={`${label} ${axis}`}
            type="number"
            hint={get(fallback, axis)?.raw ?? axis}
            value={get(value, axis)}
            onChange={(next) => onChange(unlessEmpty(set(value, axis, next, ["x", "y"])))}
          />
        ))}
      </div>
    );
  }
  return <TextInput label={label} value={value} onChange={onChange} type={type} hint={hint} />;
}
