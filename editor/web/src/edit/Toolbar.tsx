import {
  Braces,
  Group,
  Keyboard,
  type LucideIcon,
  Plus,
  Redo2,
  Replace,
  Save,
  Search,
  Trash2,
  Undo2,
} from "lucide-react";
import { labelOf } from "../chords";
import { unsaved } from "../files/document";
import { fewOf, plural } from "../words";
import { type Command, commands } from "./commands";
import { useEditing } from "./context";

export function CommandButton(props: {
  command: Command;
  icon: LucideIcon;
  primary?: boolean;
  pressed?: boolean;
  caption?: string;
}) {
  const { command, primary } = props;
  const editing = useEditing();
  const run = command.bind(editing);
  return (
    <button
      type="button"
      className={primary ? "primary" : "icon"}
      title={`${command.title} (${labelOf(command)})`}
      aria-label={command.title}
      aria-pressed={props.pressed}
      disabled={!run}
      onClick={() => {
        editing.focusTree();
        if (run) run();
      }}
    >
      <props.icon />
      {(primary || props.caption) && <span>{props.caption ?? command.title}</span>}
    </button>
  );
}

export function Toolbar() {
  const { draft, state, view } = useEditing();
  const edited = unsaved(state.document).map(({ file }) => file);
  const status = edited.join() === draft?.file ? "Unsaved" : `${plural(edited.length, "file")} unsaved`;
  return (
    <div className="toolbar">
      <b title={draft?.file}>{draft?.file}</b>
      <span className="muted status clip" title={fewOf(edited)}>
        {state.saving > 0 ? "Saving…" : edited.length > 0 && status}
      </span>
      <CommandButton command={commands.add} icon={Plus} caption="Add" />
      <CommandButton command={commands.wrap} icon={Group} caption="Wrap" />
      <CommandButton command={commands.retype} icon={Replace} caption="Change" />
      <CommandButton command={commands.remove} icon={Trash2} />
      <hr />
      <CommandButton command={commands.undo} icon={Undo2} />
      <CommandButton command={commands.redo} icon={Redo2} />
      <hr />
      <CommandButton command={commands.find} icon={Search} />
      <CommandButton command={commands.text} icon={Braces} pressed={view === "text"} />
      <CommandButton command={commands.keys} icon={Keyboard} />
      <hr />
      <CommandButton command={commands.save} icon={Save} primary />
    </div>
  );
}
