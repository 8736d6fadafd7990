import { Plus, Trash2 } from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import { propose } from "../edit/actions";
import { useEditing } from "../edit/context";
import { deleteVariable, renameVariableEverywhere } from "../files/refactor";
import type { Planning } from "../files/workspace";
import { type Cell, member, problemsBeside } from "../model/cell";
import { fromPlain, get, members, set, textAt } from "../model/json";
import { FILE_KEYS } from "../model/nodes";
import {
  declarationOf,
  freeVariable,
  isIdentifier,
  namesIn,
  reservedFor,
  scopeOf,
  setVariable,
  variablesOf,
} from "../model/variables";
import { TextField } from "../ui/TextField";
import { fewOf } from "../words";
import { Leftovers } from "./Argument";
import { fileCell } from "./cells";
import { Checked, Complaints, Row } from "./Field";
import { focusIn } from "./List";
import { Literal, Select, TextInput } from "./Literal";

const KEYS = ["type", "default", "scope", "world", "event", "description"];

const SCOPES: Record<string, string> = {
  tree: "Each agent has its own, and so has each call of this tree.",
  agent: "An agent's tree and its subtrees have it in common.",
  squad: 'All agents whose variable "squad" is the same have it in common.',
  world: "All agents of a world have it in common.",
};

export function Variables() {
  const editing = useEditing();
  const button = useRef<HTMLButtonElement>(null);
  const variables = variablesOf(editing.json);
  const all = member(fileCell(editing), "variables", "", FILE_KEYS);
  const declare = () => {
    flushSync(() =>
      editing.workspace.edit((file) =>
        setVariable(file, freeVariable(file, "variable"), fromPlain({ type: "number" })),
      ),
    );
    focusIn(button.current?.previousElementSibling);
  };
  return (
    <>
      {variables.length === 0 && (
        <p className="description">
          A variable holds a value for each agent. Any param can read one in place of a literal.
        </p>
      )}
      <Complaints
        problems={problemsBeside(
          all,
          variables.map(({ key }) => key),
        )}
      />
      {variables.map(({ key, value }) => (
        <VariableCard key={value.id} cell={member(all, key)} />
      ))}
      <button ref={button} type="button" className="quiet first" onClick={declare}>
        <Plus /> Add a variable
      </button>
    </>
  );
}

function VariableCard({ cell }: { cell: Cell }) {
  const editing = useEditing();
  const { workspace, catalog, valueTypes, components, json } = editing;
  const { current = "" } = editing.state;
  const name = cell.label;
  const field = (key: string, label: string) => member(cell, key, label, KEYS);
  const [type, scope] = [textAt(cell.value, "type"), scopeOf(cell.value)];
  const types = [...new Set([...valueTypes, ...valueTypes.filter((t) => !t.startsWith("[]")).map((t) => `[]${t}`)])];

  const mistake = (text: string) => {
    const wanted = text.trim();
    if (wanted === name) return "";
    if (!wanted) return "A variable needs a name.";
    if (declarationOf(json, wanted)) return `There is a variable named ${wanted} already.`;
    if (reservedFor(components, wanted)) return reservedFor(components, wanted);
    const used = namesIn(catalog, get(json, "root"));
    if (!used.get(name)) return "";
    if (used.get(wanted)) return `An expression reads something else by the name ${wanted}.`;
    return isIdentifier(wanted) ? "" : "An expression reads it, so its name can have only letters, digits and _.";
  };
  const step = (verb: string, planning: Planning) => {
    const others = [...(propose(editing, `${verb} ${name}`, verb, planning)?.docs.keys() ?? [])].filter(
      (file) => file !== current,
    );
    if (others.length > 0) workspace.notify(`Also ${verb.toLowerCase()}d in ${fewOf(others)}.`);
  };
  const rename = (text: string) =>
    text.trim() !== name && step("Rename", (plan) => renameVariableEverywhere(plan, current, name, text.trim()));
  const setScope = (next: string) =>
    cell.update((old) =>
      set(set(old, "scope", next === "tree" ? undefined : fromPlain(next), KEYS), "world", undefined),
    );
  const event = field("event", "Event");
  const strangers = members(cell.value).flatMap(({ key }) => (KEYS.includes(key) ? [] : key));
  return (
    <fieldset className="variable" aria-label={name}>
      <div className="control">
        <TextField label="Name" className="name" value={name} mistake={mistake} onCommit={rename} />
        <button
          type="button"
          className="icon"
          aria-label="Delete the variable"
          title="Delete"
          onClick={() => step("Delete", (plan) => deleteVariable(plan, current, name))}
        >
          <Trash2 />
        </button>
      </div>
      {reservedFor(components, name) && (
        <p className="complaint" data-tone="warning">
          {reservedFor(components, name)} This variable hides that.
        </p>
      )}
      <Row name="Type">
        <Select
          label="Type"
          value={type}
          options={types}
          onChange={(next) => field("type", "").update(() => fromPlain(next))}
        />
      </Row>
      <Row name="Default">
        <Literal cell={field("default", "Default")} type={type} />
      </Row>
      <Row name="Scope" help={SCOPES[scope]}>
        <Select label="Scope" value={scope} options={Object.keys(SCOPES)} onChange={setScope} />
      </Row>
      {scope !== "tree" && <p className="help">{SCOPES[scope]}</p>}
      <Row name="Event" help="An event whose value it receives.">
        <Checked problems={event.problems}>
          <TextInput cell={event} hint="none" trim />
        </Checked>
      </Row>
      <Row name="About">
        <TextInput cell={field("description", "Description")} />
      </Row>
      <Leftovers cell={cell} known={KEYS} />
      <Complaints problems={problemsBeside(cell, ["default", "event", ...strangers])} />
    </fieldset>
  );
}
