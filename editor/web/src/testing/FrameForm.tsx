import { Plus, X } from "lucide-react";
import { useEditing } from "../edit/context";
import { Leftovers } from "../forms/Argument";
import { fileCell } from "../forms/cells";
import { Checked, Complaints, Field } from "../forms/Field";
import { Select, TextInput } from "../forms/Literal";
import { FileActions } from "../forms/TreeForm";
import { type Cell, entry, member, problemsBeside } from "../model/cell";
import { eventsOf } from "../model/events";
import {
  array,
  elements,
  fromPlain,
  get,
  insertAt,
  isNull,
  type Json,
  members,
  object,
  removeAt,
  set,
  stringOf,
  unlessEmpty,
} from "../model/json";
import { CUE_KEYS, FRAMES, NODE_LISTS } from "../model/script";
import { parse } from "../model/source";
import { reach } from "../model/uses";
import { listOf } from "../words";
import { useTest } from "./useTest";

const EXPECT_KEYS = ["status", ...NODE_LISTS, "signalled", "variables"];

/** A button that offers names, and takes any other that is typed. */
function Adder({ title, names, onPick }: { title: string; names: readonly string[]; onPick(name: string): void }) {
  const { show } = useEditing();
  const choices = (query: string) => {
    const found = names.filter((name) => name.toLowerCase().includes(query.trim().toLowerCase()));
    return [...new Set([...found, query.trim()])].filter(Boolean).map((name) => ({ id: name, title: name }));
  };
  return (
    <button
      type="button"
      className="icon"
      title={title}
      onClick={() => show({ kind: "pick", title, choices, pick: onPick })}
    >
      <Plus />
    </button>
  );
}

const appending = (value: Json) => (old?: Json) =>
  insertAt(old?.kind === "array" ? old : array([]), elements(old).length, value);

/** What happens to the agent in one frame, and what is expected of it. */
export function FrameForm() {
  const { files, catalog, components, state } = useEditing();
  const { frame, cue, shape, sceneAt } = useTest();
  const scene = sceneAt(frame);
  const tree = files.treeOf(state.current ?? "") ?? "";
  const events = [
    ...new Set([tree, ...reach(tree, files.uses)].flatMap((file) => eventsOf(catalog, files.json(file)))),
  ];
  const nodes = [...new Set(shape?.nodes?.map(({ name, type }) => name || type))];
  const fields = Object.entries(components).flatMap(([name, type]) =>
    typeof type === "string" ? name : Object.keys(type).map((field) => `${name}.${field}`),
  );
  const values = [
    ...Object.keys(scene?.values ?? {}),
    "target",
    ...fields,
    ...fields.map((field) => `target.${field}`),
  ];
  const part = (key: string, label = key) => member(cue, key, label, CUE_KEYS);
  const [signal, given, expect, time] = [part("signal", "Event"), part("set"), part("expect"), part("time", "Clock")];
  const expected = (key: string) => member(expect, key, key, EXPECT_KEYS);
  const status = expected("status");
  const giving = (cell: Cell) => (name: string) =>
    member(cell, name).update(
      (old) => old ?? parse(scene?.values[name] ?? "") ?? fromPlain(name === "target" ? "player" : 0),
    );

  return (
    <>
      <header>
        <b>Frame {frame}</b>
      </header>
      <h2>
        Events that arrive
        <Adder title="Send an event" names={events} onPick={(name) => signal.update(appending(fromPlain(name)))} />
      </h2>
      {elements(signal.value).map(({ id }, index) => (
        <Signal key={id} list={signal} index={index} />
      ))}
      <h2>
        Values that change
        <Adder title="Set a value" names={values} onPick={giving(given)} />
      </h2>
      <Leftovers cell={given} known={[]} aside="" />
      <h2>
        Expected after the tick
        <Adder title="Expect a value" names={values} onPick={giving(expected("variables"))} />
      </h2>
      <Field name="The tree's result" aside={scene && `is ${scene.status}`}>
        <Checked problems={status.problems}>
          <Select
            label="The tree's result"
            value={stringOf(status.value)}
            blank="(any)"
            options={["success", "failure", "running"]}
            onChange={(text) => status.update(() => (text ? fromPlain(text) : undefined))}
          />
        </Checked>
      </Field>
      {([...NODE_LISTS, "signalled"] as const).map((key) => (
        <Names
          key={key}
          cell={expected(key)}
          actual={scene && (scene[key] ?? [])}
          names={key === "signalled" ? events : nodes}
        />
      ))}
      <Leftovers cell={expected("variables")} known={[]} aside="expected" />
      <Leftovers cell={expect} known={EXPECT_KEYS} />
      <hr />
      {time.value && (
        <Field name="Clock" aside="seconds">
          <Checked problems={time.problems}>
            <TextInput cell={time} type="number" />
          </Checked>
        </Field>
      )}
      <Field name="Note">
        <TextInput cell={part("note", "Note")} rows={2} />
      </Field>
      <Leftovers cell={cue} known={CUE_KEYS} />
      <Complaints
        problems={problemsBeside(
          cue,
          members(cue.value).map(({ key }) => key),
        )}
      />
    </>
  );
}

/** An event is written as its name or, if it carries a value, as an object. */
function Signal({ list, index }: { list: Cell; index: number }) {
  const own = entry(list, index, object);
  const name = stringOf(own.value) ?? members(own.value)[0]?.key ?? "";
  const carried: Cell = {
    ...own,
    label: `Value of ${name}`,
    value: get(own.value, name),
    update: (change, gesture) =>
      own.update((old) => {
        const value = change(get(old, name));
        return value ? set(old, name, value) : fromPlain(name);
      }, gesture),
  };
  return (
    <Checked problems={own.problems}>
      <div className="control event">
        <span className="clip">{name}</span>
        <TextInput cell={carried} type="any" hint="no value" />
        <button
          type="button"
          className="icon"
          title={`Remove ${name}`}
          onClick={() => list.update((old) => old && unlessEmpty(removeAt(old, index)))}
        >
          <X />
        </button>
      </div>
    </Checked>
  );
}

/** An expected list. An empty one expects none, which is not the same as expecting nothing. */
function Names({ cell, actual, names }: { cell: Cell; actual?: string[]; names: readonly string[] }) {
  const wanted = !isNull(cell.value);
  return (
    <Checked problems={cell.problems}>
      <div className="expectation">
        <label>
          <input
            type="checkbox"
            checked={wanted}
            onChange={() => cell.update(() => (wanted ? undefined : fromPlain(actual ?? [])))}
          />
          {cell.label}
        </label>
        {elements(cell.value).map((name, index) => (
          <button
            type="button"
            key={name.id}
            title="Remove"
            onClick={() => cell.update((old) => old && removeAt(old, index))}
          >
            <span className="clip">{stringOf(name)}</span> <X />
          </button>
        ))}
        {elements(cell.value).length === 0 && (
          <small className="clip">{wanted ? "none" : actual && (listOf(actual) || "none")}</small>
        )}
        <Adder
          title={`Expect ${cell.label}`}
          names={names}
          onPick={(name) => cell.update(appending(fromPlain(name)))}
        />
      </div>
    </Checked>
  );
}

export function TestForm() {
  const editing = useEditing();
  const { rows, shape } = useTest();
  const file = fileCell(editing);
  const tps = member(file, "@tps", "Ticks a second", ["@tps", FRAMES]);
  return (
    <>
      <Field name="Ticks a second">
        <Checked problems={tps.problems}>
          <TextInput cell={tps} type="number" hint="60" />
        </Checked>
      </Field>
      {shape && (
        <Leftovers
          cell={file}
          known={["@tps", FRAMES, ...rows.flatMap(({ key, type }) => [key, type])]}
          aside="no such leaf"
        />
      )}
      <hr />
      <FileActions />
    </>
  );
}
