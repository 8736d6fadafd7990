import { type ReactNode, useState } from "react";
import { messageOf } from "../api";
import { requireVacant } from "../files/disk";
import { filesOf, type State } from "../files/folder";
import { deleteTree, renameTree } from "../files/refactor";
import { Select } from "../forms/Literal";
import { fromPlain, set } from "../model/json";
import { FILE_KEYS, newTree } from "../model/nodes";
import { folderOf, shortNameOf, stemOf } from "../model/uses";
import { TextField } from "../ui/TextField";
import { listOf } from "../words";
import { useEditing } from "./context";
import { Dialog } from "./Dialog";

interface PromptProps {
  title: string;
  verb: string;
  /** Why the answer so far will not do. It is " " if that needs no saying. */
  mistake: string;
  /** What it throws is shown, and the dialog stays. */
  act(): Promise<unknown>;
  children: ReactNode;
}

function Prompt({ title, verb, mistake, act, children }: PromptProps) {
  const { show, focusTree } = useEditing();
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState("");
  const submit = () => {
    setBusy(true);
    act().then(
      () => {
        show();
        setTimeout(focusTree); // once the dialog has given the focus back
      },
      (error) => {
        setRefusal(messageOf(error));
        setBusy(false);
      },
    );
  };
  return (
    <Dialog label={title} className="prompt">
      <form
        onInput={() => setRefusal("")}
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <h1>{title}</h1>
        {children}
        {(mistake.trim() || refusal) && (
          <p className="complaint" data-tone="error">
            {mistake || refusal}
          </p>
        )}
        <div className="buttons">
          <button type="button" onClick={() => show()}>
            Cancel
          </button>
          <button type="submit" className="primary" disabled={busy || mistake !== ""}>
            {verb}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

const fileNamed = (name: string) => `${stemOf(name.trim())}.json`;

function nameMistake(state: State, file: string, own?: string) {
  if (file === ".json" || file === own) return " ";
  // Some file systems tell no capitals from small letters.
  const twin = filesOf(state).find((other) => other !== own && other.toLowerCase() === file.toLowerCase());
  return twin ? `${twin} exists already.` : "";
}

export function NewTree() {
  const { state, workspace } = useEditing();
  const [name, setName] = useState("");
  const [chosen, setBase] = useState("");
  const file = fileNamed(name);
  const bases = filesOf(state).flatMap((other) => (folderOf(other) === folderOf(file) ? shortNameOf(other) : []));
  const base = bases.includes(chosen) ? chosen : "";
  const create = async () => {
    await requireVacant(file);
    workspace.create(file, set(newTree(shortNameOf(file)), "kindOf", base ? fromPlain(base) : undefined, FILE_KEYS));
  };
  return (
    <Prompt title="New tree" verb="Create" mistake={nameMistake(state, file)} act={create}>
      <TextField label="Name" placeholder="Name, such as guard" value={name} onType={setName} />
      {bases.length > 0 && (
        <>
          <Select label="Kind of" value={base} blank="With nodes of its own" options={bases} onChange={setBase} />
          <small>Or choose a tree, to make a kind of it: the same nodes, with other defaults.</small>
        </>
      )}
    </Prompt>
  );
}

export function RenameTree({ file }: { file: string }) {
  const { state, workspace } = useEditing();
  const [name, setName] = useState(stemOf(file));
  const users = workspace.users(file);
  return (
    <Prompt
      title={`Rename ${file}`}
      verb="Rename"
      mistake={nameMistake(state, fileNamed(name), file)}
      act={() => renameTree(workspace, file, fileNamed(name))}
    >
      <TextField
        label="Name"
        value={name}
        onType={setName}
        onFocus={(event) => (event.target as HTMLInputElement).select()}
      />
      <small>
        This happens on disk at once{users.length > 0 && `, also in ${listOf(users)}`}. The game's code, its saves and
        test scripts go by the old name until someone changes them.
      </small>
    </Prompt>
  );
}

export function DeleteTree({ file }: { file: string }) {
  const { workspace } = useEditing();
  const users = workspace.users(file);
  const mistake = users.length > 0 ? `It is used by ${listOf(users)}. Take it out there first.` : "";
  return (
    <Prompt title={`Delete ${file}`} verb="Delete" mistake={mistake} act={() => deleteTree(workspace, file)}>
      <small>This happens on disk at once. Until you close this tab or delete another, you can bring it back.</small>
    </Prompt>
  );
}
