import { ExternalLink, Pencil, Trash2 } from "lucide-react";
import { useEditing } from "../edit/context";
import { isDirty } from "../files/document";
import { deleteFile, renameEvent } from "../files/refactor";
import { member } from "../model/cell";
import { eventsOf } from "../model/events";
import { FILE_KEYS } from "../model/nodes";
import { baseOf, shortNameOf, stemOf } from "../model/uses";
import { variablesOf } from "../model/variables";
import { Leftovers } from "./Argument";
import { fileCell } from "./cells";
import { Checked, Field } from "./Field";
import { GivenVariables, TreeChoice } from "./GivenVariables";
import { TextInput } from "./Literal";

export function TreeForm() {
  const editing = useEditing();
  const { current = "" } = editing.state;
  const file = fileCell(editing);
  const [name, description] = [
    member(file, "name", "Tree name", FILE_KEYS),
    member(file, "description", "Tree description", FILE_KEYS),
  ];
  const users = editing.files.users(current);
  return (
    <>
      <Field name="Name">
        <Checked problems={name.problems}>
          <TextInput cell={name} hint={shortNameOf(current)} />
        </Checked>
      </Field>
      <Field name="Description">
        <Checked problems={description.problems}>
          <TextInput cell={description} rows={5} />
        </Checked>
      </Field>
      <Leftovers cell={file} known={FILE_KEYS} />
      <Events />
      {users.length > 0 && (
        <Field name="Used by">
          <div className="buttons">
            {users.map((user) => (
              <button type="button" key={user} onClick={() => editing.open(user)}>
                {stemOf(user)}
              </button>
            ))}
          </div>
        </Field>
      )}
      <hr />
      <FileActions />
    </>
  );
}

function Events() {
  const { catalog, json, show } = useEditing();
  const names = eventsOf(catalog, json);
  const remove = (name: string) =>
    show({
      kind: "confirm",
      title: `Delete the event ${name}`,
      verb: "Delete",
      planning: (plan) => renameEvent(plan, name),
      aside: "In every tree, its transitions go and variables stop receiving it. Tests stop sending it.",
    });
  if (names.length === 0) return null;
  return (
    <Field name="Events">
      {names.map((name) => (
        <div className="control event" key={name}>
          <span className="clip">{name}</span>
          <button
            type="button"
            className="icon"
            title={`Rename the event ${name}`}
            onClick={() => show({ kind: "event", name })}
          >
            <Pencil />
          </button>
          <button type="button" className="icon" title={`Delete the event ${name}`} onClick={() => remove(name)}>
            <Trash2 />
          </button>
        </div>
      ))}
    </Field>
  );
}

/** What can be done to any file, also one that is not JSON. */
export function FileActions() {
  const { draft, workspace, show } = useEditing();
  if (!draft) return null;
  const { file, base } = draft;
  const remove = () =>
    show({
      kind: "confirm",
      title: `Delete ${file}`,
      verb: "Delete",
      planning: (plan) => deleteFile(plan, file),
      aside: "It goes from the disk when you save. Undo brings it back, and so does Earlier versions.",
    });
  return (
    <>
      <button type="button" className="quiet" onClick={() => show({ kind: "rename", file })}>
        Rename the file…
      </button>
      <button type="button" className="quiet" onClick={remove}>
        Delete the file…
      </button>
      {isDirty(draft) && (
        <button type="button" className="quiet" onClick={() => workspace.discard(file)}>
          {base.absent ? "Discard this unsaved file" : "Revert to the saved file"}
        </button>
      )}
    </>
  );
}

/** All that a kind has of its own: the tree that it is a kind of, and defaults. */
export function KindForm() {
  const editing = useEditing();
  const { files, state, workspace } = editing;
  const file = fileCell(editing);
  const [kind, base] = [member(file, "kindOf", "Kind of", FILE_KEYS), baseOf(state.current ?? "", editing.json)];
  const owner = files.lineage(base ?? "").at(-1) ?? "";
  const addVariable = () => {
    workspace.open(owner);
    editing.focusTab("variables");
  };
  return (
    <>
      <Field name="A kind of" help="It follows that tree's edits. A field left empty keeps that tree's default.">
        <Checked problems={kind.problems}>
          <div className="control">
            <TreeChoice cell={kind} />
            <button
              type="button"
              className="icon"
              title="Open it"
              disabled={!base}
              onClick={() => base && editing.open(base)}
            >
              <ExternalLink />
            </button>
          </div>
        </Checked>
      </Field>
      <hr />
      <GivenVariables cell={member(file, "defaults", "", FILE_KEYS)} of={base} form="literal" />
      {files.json(owner) && variablesOf(files.json(owner)).length === 0 && (
        <>
          <p className="description">
            A kind differs by its variables' defaults, and {stemOf(owner)} has no variables yet.
          </p>
          <button type="button" className="quiet" onClick={addVariable}>
            Add one to {stemOf(owner)}
          </button>
        </>
      )}
    </>
  );
}
