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
import { labelOf } from "./chords";
import { type Command, commands } from "./commands";
import { useEditing } from "./context";
import { isDirty } from "./workspace";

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
        editing.canvas.current?.focus();
        if (run) run();
      }}
    >
      <props.icon />
      {primary ? command.title : props.caption && <span>{props.caption}</span>}
    </button>
  );
}

export function Toolbar({ asText }: { asText: boolean }) {
  const { draft } = useEditing();
  return (
    <div className="toolbar">
      <b>{draft?.file}</b>
      <span className="muted status">{draft && isDirty(draft) && "Unsaved"}</span>
      <CommandButton command={commands.add} icon={Plus} caption="Add" />
      <CommandButton command={commands.wrap} icon={Group} caption="Wrap" />
      <CommandButton command={commands.retype} icon={Replace} caption="Change" />
      <CommandButton command={commands.remove} icon={Trash2} />
      <hr />
      <CommandButton command={commands.undo} icon={Undo2} />
      <CommandButton command={commands.redo} icon={Redo2} />
      <hr />
      <CommandButton command={commands.find} icon={Search} />
      <CommandButton command={commands.text} icon={Braces} pressed={asText} />
      <CommandButton command={commands.keys} icon={Keyboard} />
      <hr />
      <CommandButton command={commands.save} icon={Save} primary />
    </div>
  );
}
