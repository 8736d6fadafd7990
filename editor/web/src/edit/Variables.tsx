import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { fromPlain, get, type Json, set, textAt } from "../model/json";
import { under } from "../model/problems";
import { freeName, renameVariable, setVariable, variablesOf } from "../model/variables";
import { useEditing } from "./context";
import { Literal, Select, TextInput } from "./Literal";
import { Complaints } from "./Reports";

const KEYS = ["type", "default", "world", "description"];

export function Variables({ json }: { json: Json }) {
  const { workspace } = useEditing();
  const variables = variablesOf(json);
  const declare = () =>
    workspace.edit((file) => setVariable(file, freeName(file, "variable"), fromPlain({ type: "number" })));
  return (
    <>
      {variables.length === 0 && (
        <p className="description">
          A variable holds a value for each agent. Any param can read one in place of a literal.
        </p>
      )}
      {variables.map(({ key, value }) => (
        <VariableCard key={value.id} name={key} declaration={value} json={json} />
      ))}
      <button type="button" className="quiet first" onClick={declare}>
        <Plus /> Add a variable
      </button>
    </>
  );
}

function VariableCard({ name, declaration, json }: { name: string; declaration: Json; json: Json }) {
  const { workspace, catalog, valueTypes, draft } = useEditing();
  const [typed, setTyped] = useState<string>();
  const type = textAt(declaration, "type");
  const store = (next?: Json, run?: string) => workspace.edit((file) => setVariable(file, name, next), { run });
  const change = (key: string, value?: Json) => store(set(declaration, key, value, KEYS), `${declaration.id} ${key}`);
  const rename = () => {
    const wanted = typed?.trim();
    setTyped(undefined);
    if (!wanted || wanted === name) return;
    if (freeName(json, wanted) !== wanted) workspace.notify(`There is a variable named ${wanted} already.`, true);
    else workspace.edit((file) => renameVariable(catalog, file, name, wanted));
  };
  const types = [...new Set([...valueTypes, ...valueTypes.filter((t) => !t.startsWith("[]")).map((t) => `[]${t}`)])];
  return (
    <fieldset className="variable" aria-label={name}>
      <div className="control">
        <input
          aria-label="Name"
          spellCheck={false}
          value={typed ?? name}
          onChange={(event) => setTyped(event.target.value)}
          onBlur={rename}
          onKeyDown={(event) => (event.ctrlKey || event.metaKey) && event.key === "s" && rename()}
        />
        <Select
          label="Type"
          value={type}
          options={types}
          onChange={(next) => store(set(set(declaration, "default", undefined), "type", fromPlain(next), KEYS))}
        />
        <button type="button" className="icon" aria-label="Delete the variable" onClick={() => store()}>
          <Trash2 />
        </button>
      </div>
      <div className="per-child">
        <span>Default</span>
        <Literal
          label="Default"
          type={type}
          value={get(declaration, "default")}
          onChange={(next) => change("default", next)}
        />
      </div>
      <div className="per-child">
        <span>Description</span>
        <TextInput
          label="Description"
          type="string"
          value={get(declaration, "description")}
          onChange={(next) => change("description", next)}
        />
      </div>
      <label className="check">
        <input
          type="checkbox"
          checked={get(declaration, "world")?.raw === "true"}
          onChange={(event) => change("world", event.target.checked ? fromPlain(true) : undefined)}
        />
        Shared by all agents
      </label>
      <Complaints problems={under(draft?.problems?.filter((problem) => !problem.node) ?? [], "variables", name)} />
    </fieldset>
  );
}
