import { ExternalLink } from "lucide-react";
import { useEditing } from "../edit/context";
import { type Draft, isDirty } from "../files/draft";
import { member } from "../model/cell";
import { FILE_KEYS } from "../model/nodes";
import { baseOf, shortNameOf, stemOf } from "../model/uses";
import { Leftovers } from "./Argument";
import { fileCell } from "./cells";
import { Checked, Field } from "./Field";
import { GivenVariables, TreeChoice } from "./GivenVariables";
import { TextInput } from "./Literal";

export function TreeForm({ draft }: { draft: Draft }) {
  const editing = useEditing();
  const { workspace, show } = editing;
  const file = fileCell(editing);
  const [name, description] = [
    member(file, "name", "Tree name", FILE_KEYS),
    member(file, "description", "Tree description", FILE_KEYS),
  ];
  const users = workspace.users(draft.file);
  return (
    <>
      <Field name="Name">
        <Checked problems={name.problems}>
          <TextInput cell={name} hint={shortNameOf(draft.file)} />
        </Checked>
      </Field>
      <Field name="Description">
        <Checked problems={description.problems}>
          <TextInput cell={description} rows={5} />
        </Checked>
      </Field>
      <Leftovers cell={file} known={FILE_KEYS} />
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
      <button type="button" className="quiet" onClick={() => show({ kind: "rename", file: draft.file })}>
        Rename the file…
      </button>
      <button type="button" className="quiet" onClick={() => show({ kind: "delete", file: draft.file })}>
        Delete the file…
      </button>
      {isDirty(draft) && (
        <button type="button" className="quiet" onClick={() => workspace.revert()}>
          {draft.base.version ? "Revert to the saved file" : "Discard this new tree"}
        </button>
      )}
    </>
  );
}

/** A kind has no nodes to draw: only the tree that it is a kind of, and its own defaults. */
export function KindForm({ draft }: { draft: Draft }) {
  const editing = useEditing();
  const file = fileCell(editing);
  const [kind, base] = [member(file, "kindOf", "Kind of", FILE_KEYS), baseOf(draft.file, editing.json)];
  return (
    <div className="scroll">
      <div className="form kind">
        <Field
          name="A kind of"
          help="It has that tree's nodes and follows its edits. A field left empty keeps that tree's default."
        >
          <Checked problems={kind.problems}>
            <div className="control">
              <TreeChoice cell={kind} />
              <button type="button" disabled={!base} onClick={() => base && editing.open(base)}>
                <ExternalLink /> Open it
              </button>
            </div>
          </Checked>
        </Field>
        <hr />
        <GivenVariables cell={member(file, "defaults", "", FILE_KEYS)} of={base} form="literal" />
      </div>
    </div>
  );
}
