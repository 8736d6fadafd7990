import { ExternalLink, Replace } from "lucide-react";
import { TypeIcon } from "../canvas/TypeIcon";
import { commands } from "../edit/commands";
import { useEditing } from "../edit/context";
import { CommandButton } from "../edit/Toolbar";
import { labelMistake, relabel } from "../files/refactor";
import type { Param } from "../model/catalog";
import { type Cell, entry, member, problemsBeside } from "../model/cell";
import { elements, type Json, members, stringOf, textAt } from "../model/json";
import { childrenOf, NODE_KEYS, nameOf, type Place, paramOf, setParam, titleOf, typeOf } from "../model/nodes";
import { machineOf, nameMistake } from "../model/states";
import { defaultEntry, padded, paramNames } from "../model/tree";
import { calleeOf } from "../model/uses";
import { declarationOf, referenceIn } from "../model/variables";
import { TextField } from "../ui/TextField";
import { Argument, Leftovers } from "./Argument";
import { nodeCell } from "./cells";
import { Checked, Complaints, Field } from "./Field";
import { GivenVariables, TreeChoice } from "./GivenVariables";
import { TextInput } from "./Literal";

const keysOf = (cell: Cell) => members(cell.value).map(({ key }) => key);

export function NodeForm({ place }: { place: Place }) {
  const editing = useEditing();
  const { catalog, json, workspace, state } = editing;
  const { node } = place;
  const name = typeOf(node);
  const type = catalog.get(name);
  const cell = nodeCell(editing, node);
  const given = member(cell, "params", "", NODE_KEYS);
  const known = paramNames(catalog, name);

  // A param without a type has that of the variable which the node names.
  const named = paramOf(node, type?.params?.find((param) => param.form === "variable")?.name ?? "");
  const borrowed = textAt(declarationOf(json, referenceIn(named) ?? stringOf(named)), "type");
  const params = (type?.params ?? []).map((param) =>
    param.form === "variable" ? param : { type: borrowed, ...param },
  );
  const unplaced = [
    ...problemsBeside(cell, ["params", ...keysOf(cell).filter((key) => !NODE_KEYS.includes(key))]),
    ...problemsBeside(given, [...known, ...keysOf(given)]),
  ];
  const isState = !!machineOf(catalog, place.parent?.node);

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
      <Complaints problems={unplaced} />
      {type?.calls ? (
        <SubtreeFields node={node} params={given} />
      ) : (
        params.map((param) => (
          <ParamField key={param.name} param={param} node={node} cell={member(given, param.name)} />
        ))
      )}
      <Leftovers cell={given} known={known} />
      <Leftovers cell={cell} known={NODE_KEYS} />
      <hr />
      <Field
        name="Label"
        help={isState ? "The name of this state. Its transitions and tests follow a change." : undefined}
      >
        <TextField
          label="Label"
          placeholder={name}
          value={nameOf(node)}
          mistake={(text) =>
            nameMistake(catalog, place, text.trim()) ||
            labelMistake(editing.files, state.current ?? "", node, text.trim())
          }
          onType={(text, run) =>
            workspace.apply((plan) => relabel(plan, state.current ?? "", node.id, text.trim()), { run })
          }
        />
      </Field>
      <Field name="Note">
        <TextInput cell={member(cell, "note", "Note", NODE_KEYS)} rows={3} />
      </Field>
    </>
  );
}

function ParamField({ node, param, cell }: { node: Json; param: Param; cell: Cell }) {
  const { catalog } = useEditing();
  const children = childrenOf(node);
  const range = param.max === undefined ? "" : `${param.min ?? "up"} to ${param.max}`;
  const offer = (field: string) => {
    const blank = field === "from" ? "(any state)" : field === "to" ? "" : undefined;
    return machineOf(catalog, node)?.name === param.name && blank !== undefined
      ? { choices: children.map(nameOf), blank }
      : undefined;
  };
  const entryAt = (index: number) =>
    entry(
      cell,
      index,
      () => defaultEntry(param),
      (list) => padded(setParam(node, param.name, list), param),
    );
  return (
    <Field
      name={param.name}
      aside={[param.type, range, param.required && "required"].filter(Boolean).join(" · ")}
      help={param.description}
    >
      {param.perChild && elements(cell.value).length <= children.length ? (
        <>
          {children.map((child, index) => (
            <div className="list" key={child.id}>
              <small className="clip">
                {index + 1}. {titleOf(child)}
              </small>
              <Argument param={{ ...param, list: false }} cell={entryAt(index)} />
            </div>
          ))}
          <Complaints problems={problemsBeside(cell, Object.keys(children))} />
        </>
      ) : (
        <Argument param={param} cell={cell} offer={offer} />
      )}
    </Field>
  );
}

function SubtreeFields({ node, params }: { node: Json; params: Cell }) {
  const { state, catalog } = useEditing();
  const tree = member(params, "tree");
  return (
    <>
      <Field name="tree" aside="required">
        <Checked problems={tree.problems}>
          <div className="control">
            <TreeChoice cell={tree} />
            <CommandButton command={commands.subtree} icon={ExternalLink} />
          </div>
        </Checked>
      </Field>
      <GivenVariables
        cell={member(params, "variables")}
        of={calleeOf(catalog, state.current ?? "", node)}
        form="param"
      />
    </>
  );
}
