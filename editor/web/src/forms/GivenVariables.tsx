import { useEditing } from "../edit/context";
import type { Param } from "../model/catalog";
import { type Cell, member, problemsBeside } from "../model/cell";
import { fromPlain, get, members, stringOf, textAt } from "../model/json";
import { folderOf, reach, shortNameOf } from "../model/uses";
import { scopeOf, variablesOf } from "../model/variables";
import { Argument, Leftovers } from "./Argument";
import { Complaints, Field } from "./Field";
import { Select } from "./Literal";

/** A choice among the trees that the current one can use without coming back to itself. */
export function TreeChoice({ cell }: { cell: Cell }) {
  const { state, files } = useEditing();
  const { current = "" } = state;
  const above = [current, ...reach(current, files.users)];
  const names = files.trees.filter((file) => folderOf(file) === folderOf(current) && !above.includes(file));
  return (
    <Select
      label={cell.label}
      value={stringOf(cell.value)}
      options={names.map(shortNameOf)}
      onChange={(name) => cell.update(() => fromPlain(name))}
    />
  );
}

/** Fields for the variables of another file, which a call or a kind gives values to. */
export function GivenVariables({ cell, of, form }: { cell: Cell; of?: string; form: Param["form"] }) {
  const { files } = useEditing();
  const chain = of ? files.lineage(of) : [];

  const variables = variablesOf(files.json(chain.at(-1) ?? ""));
  const inherited = (name: string) => chain.map((file) => get(get(files.json(file), "defaults"), name)).find(Boolean);
  const names = variables.map(({ key }) => key);
  return (
    <>
      {variables.map(({ key, value }) => {
        const [type, scope] = [textAt(value, "type"), scopeOf(value)];
        return (
          <Field
            key={key}
            name={key}
            aside={scope === "tree" ? type : `${type} · ${scope}`}
            help={textAt(value, "description")}
          >
            <Argument
              cell={member(cell, key)}
              param={{ name: key, form, type }}
              fallback={inherited(key) ?? get(value, "default")}
            />
          </Field>
        );
      })}
      <Leftovers cell={cell} known={names} />
      <Complaints problems={problemsBeside(cell, [...names, ...members(cell.value).map(({ key }) => key)])} />
    </>
  );
}
