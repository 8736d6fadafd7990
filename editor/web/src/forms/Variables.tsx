import { Plus, Trash2 } from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import { messageOf } from "../api";
import { useEditing } from "../edit/context";
import { renameVariableEverywhere } from "../files/refactor";
import { type Cell, member, problemsBeside } from "../model/cell";
import { fromPlain, get, members, set, textAt } from "../model/json";
import { FILE_KEYS } from "../model/nodes";
import {
  declarationOf,
  freeVariable,
  isIdentifier,
  namesIn,
  scopeOf,
  setVariable,
  variablesOf,
} from "../model/variables";
import { TextField } from "../ui/TextField";
import { listOf } from "../words";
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
  const { workspace, catalog, valueTypes, json, state } = useEditing();
  const name = cell.label;
  const field = (key: string, label: string) => member(cell, key, label, KEYS);
  const [type, scope] = [textAt(cell.value, "type"), scopeOf(cell.value)];
  const types = [...new Set([...valueTypes, ...valueTypes.filter((t) => !t.startsWith("[]")).map((t) => `[]${t}`)])];

  const mistake = (text: string) => {
    const wanted = text.trim();
    if (wanted === name) return "";
    if (!wanted) return "A variable needs a name.";
    if (declarationOf(json, wanted)) return `There is a variable named ${wanted} already.`;
    const used = namesIn(catalog, get(json, "root"));
    if (!used.get(name)) return "";
    if (used.get(wanted)) return `An expression reads something else by the name ${wanted}.`;
    return isIdentifier(wanted) ? "" : "An expression reads it, so its name can have only letters, digits and _.";
  };
  const rename = async (text: string) => {
    if (text.trim() === name) return;
    const others = await renameVariableEverywhere(workspace, state.current ?? "", name, text.trim());
    const also = others.length > 0 ? `Also renamed in ${listOf(others)}, saved with this tree. ` : "";
    if (scope !== "tree")
      workspace.notify(`${also}Other trees that declare ${name} no longer share it with this one.`, "warning");
    else if (also) workspace.notify(also);
  };
  const setScope = (next: string) =>
    cell.update((old) =>
      set(set(old, "scope", next === "tree" ? undefined : fromPlain(next), KEYS), "world", undefined),
    );
  const event = field("event", "Event");
  const strangers = members(cell.value).flatMap(({ key }) => (KEYS.includes(key) ? [] : key));
  return (
    <fieldset className="variable" aria-label={name}>
      <div className="control">
        <TextField
          label="Name"
          className="name"
          value={name}
          mistake={mistake}
          onCommit={(text) =>
            rename(text).catch((error) => workspace.notify(`Not renamed: ${messageOf(error)}`, "error"))
          }
        />
        <button
          type="button"
          className="icon"
          aria-label="Delete the variable"
          title="Delete"
          onClick={() => cell.update(() => undefined)}
        >
          <Trash2 />
        </button>
      </div>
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
          <TextInput cell={event} hint="none" />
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
