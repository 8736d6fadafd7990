import { type FocusEvent, type ReactNode, useState } from "react";
import { messageOf } from "../api";
import { requireVacant } from "../files/disk";
import { ABSENT, TEST_SUFFIX, withJson } from "../files/doc";
import { newTest } from "../files/newTests";
import type { Plan } from "../files/plan";
import { renameEvent, renameFile } from "../files/refactor";
import type { Relations } from "../files/relations";
import { Select } from "../forms/Literal";
import { fromPlain, set } from "../model/json";
import { FILE_KEYS, newTree } from "../model/nodes";
import { folderOf, shortNameOf, stemOf } from "../model/uses";
import { TextField } from "../ui/TextField";
import { fewOf } from "../words";
import { type Popup, useEditing } from "./context";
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

/** What a step does beyond one file, and what it cannot do. */
function Consequences({ plan, file }: { plan: Plan; file?: string }) {
  const there = (other: string) => !(plan.drafts.get(other)?.doc ?? ABSENT).absent;
  const touched = [...plan.docs.keys()].filter((other) => other !== file && there(other));
  const moves = [...plan.docs.keys()].some((other) => !there(other));
  const gone = touched.filter((other) => !moves && plan.doc(other).absent);
  const others = touched.filter((other) => !gone.includes(other));
  return (
    <>
      {others.length > 0 && (
        <small>
          This changes {fewOf(others)}
          {file && " too"}.
        </small>
      )}
      {gone.length > 0 && <small>It deletes {fewOf(gone)} too.</small>}
      {plan.caveats.map((caveat) => (
        <p key={caveat} className="complaint" data-tone="warning">
          {caveat}
        </p>
      ))}
    </>
  );
}

const fileNamed = (name: string) => `${stemOf(name.trim().normalize())}.json`;

/** Some file systems tell no capitals from small letters, nor one way of writing an accent from the other. */
const folded = (file: string) => file.normalize().toLowerCase();

function nameMistake(files: Relations, file: string, own?: string) {
  if (file === ".json" || file === own) return " ";
  if (file.endsWith(TEST_SUFFIX) !== (own !== undefined && files.isTest(own))) {
    return file.endsWith(TEST_SUFFIX) ? "A name that ends in .test is a test's." : "A test's name ends in .test.";
  }
  if (own && folded(own) === folded(file))
    return "Some systems take these for one name. Rename it to another, save, and rename it again.";
  const taken = files.tests.find(
    (test) =>
      test.startsWith(folderOf(file)) &&
      shortNameOf(test).startsWith(`${shortNameOf(file)}.`) &&
      ![own, undefined].includes(files.treeOf(test)),
  );
  if (taken && files.doc(file).absent && shortNameOf(file).includes(".")) return `${taken} would become its test.`;
  const twin = [...files.drafts.values()].find(
    (other) => folded(other.file) === folded(file) && !(other.doc.absent && (other.base.absent || other.file === file)),
  );
  return twin ? `${twin.file} exists already.` : "";
}

const selectAll = (event: FocusEvent) => (event.target as HTMLInputElement).select();

export function NewTree() {
  const { files, workspace } = useEditing();
  const [name, setName] = useState("");
  const [chosen, setBase] = useState("");
  const file = fileNamed(name);
  const bases = files.trees.flatMap((other) => (folderOf(other) === folderOf(file) ? shortNameOf(other) : []));
  const base = bases.includes(chosen) ? chosen : "";
  const create = async () => {
    await requireVacant(file);
    const json = set(newTree(shortNameOf(file)), "kindOf", base ? fromPlain(base) : undefined, FILE_KEYS);
    workspace.replace(file, withJson(ABSENT, json));
  };
  return (
    <Prompt title="New tree" verb="Create" mistake={nameMistake(files, file)} act={create}>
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

export function NewTest({ file: tree }: { file: string }) {
  const { files, workspace } = useEditing();
  const [subject, setSubject] = useState("");
  const file = files.testName(tree, subject.trim().normalize());
  const mistake = files.treeOf(file) === tree ? "" : `${file} would not be a test of ${tree}.`;
  return (
    <Prompt title={`New test of ${stemOf(tree)}`} verb="Create" mistake={mistake} act={() => newTest(workspace, file)}>
      <TextField label="Name" placeholder="What it tests, such as stun" value={subject} onType={setSubject} />
      <small>It will be {file}.</small>
    </Prompt>
  );
}

export function RenameFile({ file }: { file: string }) {
  const { files, workspace } = useEditing();
  const [name, setName] = useState(stemOf(file));
  const to = fileNamed(name);
  const wrong = nameMistake(files, to, file);
  const planning = (plan: Plan) => wrong || renameFile(plan, file, to);
  const plan = workspace.plan(planning);
  const rename = async () => {
    await requireVacant(to);
    if (workspace.apply(planning)) workspace.notify(`Renamed ${file} to ${to}. Saving makes it so on disk.`);
  };
  return (
    <Prompt title={`Rename ${file}`} verb="Rename" mistake={wrong || plan.refusal} act={rename}>
      <TextField label="Name" value={name} onType={setName} onFocus={selectAll} />
      <Consequences plan={plan} file={file} />
      {files.isTree(file) && (
        <small>The game's code and its saves go by the old name until someone changes them.</small>
      )}
    </Prompt>
  );
}

export function RenameEvent({ name }: { name: string }) {
  const { workspace } = useEditing();
  const [to, setTo] = useState(name);
  const planning = (plan: Plan) => to.trim() && to.trim() !== name && renameEvent(plan, name, to.trim());
  const plan = workspace.plan(planning);
  const mistake = plan.refusal || (plan.docs.size > 0 ? "" : " ");
  return (
    <Prompt
      title={`Rename the event ${name}`}
      verb="Rename"
      mistake={mistake}
      act={async () => workspace.apply(planning)}
    >
      <TextField label="Name" value={to} onType={setTo} onFocus={selectAll} />
      <Consequences plan={plan} />
      <small>If the game's code or a stock leaf sends it, that still sends {name}.</small>
    </Prompt>
  );
}

export function Confirm({ title, verb, planning, gesture, aside }: Extract<Popup, { kind: "confirm" }>) {
  const { workspace, state } = useEditing();
  const plan = workspace.plan(planning);
  return (
    <Prompt title={title} verb={verb} mistake={plan.refusal} act={async () => workspace.apply(planning, gesture)}>
      <Consequences plan={plan} file={state.current} />
      {aside && <small>{aside}</small>}
    </Prompt>
  );
}
