import { ExternalLink, Replace } from "lucide-react";
import { useEffect } from "react";
import { TypeIcon } from "../canvas/TypeIcon";
import type { Param } from "../model/catalog";
import { elements, fromPlain, get, type Json, replaceAt, set, stringOf, textAt, unlessEmpty } from "../model/json";
import { calleeOf, folderOf, type Problem, stemOf, under } from "../model/problems";
import * as tree from "../model/tree";
import { referenceIn, typeOfVariable, variablesOf } from "../model/variables";
import { commands } from "./commands";
import { useEditing } from "./context";
import { Select } from "./Literal";
import { Argument, Field, Leftovers } from "./ParamField";
import { Complaints } from "./Reports";
import { CommandButton } from "./Toolbar";
import { filesOf, sourceOf } from "./workspace";

interface FormProps {
  node: Json;
  problems: Problem[];
  /** Successive changes to one field are undone together. */
  change(node: Json, field: string): void;
}

export function NodeForm({ node, json }: { node: Json; json: Json }) {
  const { catalog, draft, workspace } = useEditing();
  const name = tree.typeOf(node);
  const type = catalog.get(name);
  const problems = draft?.problems?.filter((problem) => problem.node === node.id) ?? [];
  const change = (next: Json, field: string) =>
    workspace.edit((file) => tree.update(file, node.id, () => next), {
      run: field ? `${node.id} ${field}` : undefined,
    });
  const form = { node, problems, change };
  const setText = (key: string, text: string) =>
    change(tree.setField(node, key, text ? fromPlain(text) : undefined), key);

  // A param without a type has that of the variable which the node names.
  const named = tree.paramOf(node, type?.params?.find((param) => param.form === "variable")?.name ?? "");
  const borrowed = typeOfVariable(json, referenceIn(named) ?? stringOf(named));
  const params = (type?.params ?? []).map((param) =>
    param.form === "variable" ? param : { type: borrowed, ...param },
  );
  const atField = ({ path: [key, param] }: Problem) =>
    key === "params" ? param !== undefined : key !== undefined && !tree.NODE_KEYS.includes(key);

  return (
    <>
      <header>
        <TypeIcon type={name} category={type?.category ?? "unknown"} />
        <span className="lines">
          <b>{name || "(no type)"}</b>
          <small>{type?.category ?? "not in the catalog"}</small>
        </span>
        <CommandButton command={commands.retype} icon={Replace} />
      </header>
      {type?.description && <p className="description">{type.description}</p>}
      {!!type?.needs?.length && <p className="help">The agent needs: {type.needs.join(", ")}</p>}
      <Complaints problems={problems.filter((problem) => !atField(problem))} />
      {type?.calls ? (
        <SubtreeFields {...form} />
      ) : (
        params.map((param) => <ParamRow key={param.name} param={param} {...form} />)
      )}
      <Leftovers
        of={get(node, "params")}
        known={tree.paramNames(catalog, name)}
        problems={(key) => under(problems, "params", key)}
        onChange={(next, key) => change(tree.setField(node, "params", unlessEmpty(next)), key)}
      />
      <Leftovers of={node} known={tree.NODE_KEYS} problems={(key) => under(problems, key)} onChange={change} />
      <hr />
      <Field name="Label">
        <input
          className="first"
          aria-label="Label"
          placeholder={name}
          value={textAt(node, "name")}
          onChange={(event) => setText("name", event.target.value)}
        />
      </Field>
      <Field name="Note">
        <textarea
          aria-label="Note"
          rows={3}
          value={textAt(node, "note")}
          onChange={(event) => setText("note", event.target.value)}
        />
      </Field>
    </>
  );
}

function ParamRow({ node, problems, change, param }: FormProps & { param: Param }) {
  const { name } = param;
  const value = tree.paramOf(node, name);
  const children = tree.childrenOf(node);
  const setEntry = (index: number, entry?: Json) =>
    change(
      tree.setParam(
        node,
        name,
        replaceAt(tree.padded(node, param, children.length), index, entry ?? tree.defaultEntry(param)),
      ),
      `${name} ${index}`,
    );
  const range = param.max === undefined ? "" : `${param.min ?? "up"} to ${param.max}`;
  return (
    <Field
      name={name}
      aside={[param.type, range, param.required && "required"].filter(Boolean).join(" · ")}
      help={param.description}
      problems={under(problems, "params", name)}
    >
      {param.perChild && elements(value).length <= children.length ? (
        children.map((child, index) => (
          <div className="per-child" key={child.id}>
            <span className="clip">
              {index + 1}. {textAt(child, "name") || tree.typeOf(child)}
            </span>
            <Argument
              param={{ ...param, list: false }}
              label={`${name} ${index + 1}`}
              value={elements(value)[index]}
              onChange={(entry) => setEntry(index, entry)}
            />
          </div>
        ))
      ) : (
        <Argument
          param={param}
          label={name}
          value={value}
          onChange={(next) => change(tree.setParam(node, name, next), `params ${name}`)}
        />
      )}
    </Field>
  );
}

function SubtreeFields({ node, problems, change }: FormProps) {
  const { state, workspace, catalog } = useEditing();
  const { current = "" } = state;
  const callee = calleeOf(catalog, current, node);
  useEffect(() => {
    if (callee) void workspace.load(callee);
  }, [workspace, callee]);

  const folder = folderOf(current);
  const names = filesOf(state)
    .filter((file) => folderOf(file) === folder && file !== current)
    .map((file) => stemOf(file).slice(folder.length));
  const called = state.drafts.get(callee ?? "");
  const variables = variablesOf(called && sourceOf(called).json);
  const given = tree.paramOf(node, "variables");
  const give = (next: Json, key: string) =>
    change(tree.setParam(node, "variables", unlessEmpty(next)), key && `variables ${key}`);
  const problemsOf = (key: string) => under(problems, "params", "variables", key);
  return (
    <>
      <Field name="tree" aside="required" problems={under(problems, "params", "tree")}>
        <div className="control">
          <Select
            label="tree"
            value={stringOf(tree.paramOf(node, "tree"))}
            options={names}
            onChange={(name) => change(tree.setParam(node, "tree", fromPlain(name)), "")}
          />
          <CommandButton command={commands.subtree} icon={ExternalLink} />
        </div>
      </Field>
      {variables.map(({ key, value }) => {
        const param: Param = { name: key, form: "param", type: textAt(value, "type") };
        return (
          <Field key={key} name={key} aside={param.type} help={textAt(value, "description")} problems={problemsOf(key)}>
            <Argument
              param={param}
              fallback={get(value, "default")}
              label={key}
              value={get(given, key)}
              onChange={(next) => give(set(given, key, next), key)}
            />
          </Field>
        );
      })}
      <Leftovers of={given} known={variables.map((item) => item.key)} problems={problemsOf} onChange={give} />
    </>
  );
}
