import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { TypeIcon } from "../canvas/TypeIcon";
import { labelOf } from "./chords";
import { commands } from "./commands";
import { type Popup, useEditing } from "./context";
import { filesOf } from "./workspace";

const MAX_CHOICES = 200;
const inGroup = (group: string) => Object.values(commands).filter((command) => command.group === group);
const stepOf = ({ key }: KeyboardEvent) => (key === "ArrowDown" ? 1 : key === "ArrowUp" ? -1 : 0);

export function Popups({ popup }: { popup: Popup }) {
  switch (popup.kind) {
    case "pick":
      return <Picker {...popup} />;
    case "menu":
      return <Menu {...popup} />;
    case "new":
      return <NewTree />;
    case "keys":
      return <Shortcuts />;
  }
}

function Dialog(props: { label: string; className: string; at?: { x: number; y: number }; children: ReactNode }) {
  const { show } = useEditing();
  const ref = useRef<HTMLDialogElement>(null);
  const { x, y } = props.at ?? {};
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    if (dialog && x !== undefined && y !== undefined) {
      dialog.style.left = `${Math.min(x, innerWidth - dialog.offsetWidth - 8)}px`;
      dialog.style.top = `${Math.max(0, Math.min(y, innerHeight - dialog.offsetHeight - 8))}px`;
    }
    return () => dialog?.close();
  }, [x, y]);
  return (
    <dialog
      ref={ref}
      className={props.className}
      aria-label={props.label}
      onCancel={() => show()}
      onMouseDown={(event) => event.target === ref.current && show()}
    >
      <div>{props.children}</div>
    </dialog>
  );
}

function Picker({ title, choices, pick }: Extract<Popup, { kind: "pick" }>) {
  const { show } = useEditing();
  const [query, setQuery] = useState("");
  const [index, setIndex] = useState(0);
  const found = choices(query).slice(0, MAX_CHOICES);
  const choose = (id: string) => {
    show();
    pick(id);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const chosen = found[index];
    if (event.key === "Enter" && chosen) choose(chosen.id);
    else if (stepOf(event) && chosen) setIndex((index + stepOf(event) + found.length) % found.length);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <Dialog label={title} className="picker">
      <input
        aria-label={title}
        placeholder={`${title}…`}
        value={query}
        onKeyDown={onKeyDown}
        onChange={(event) => {
          setQuery(event.target.value);
          setIndex(0);
        }}
      />
      <div className="scroll">
        {found.map((choice, i) => (
          <button
            type="button"
            className="row"
            key={choice.id}
            aria-current={i === index}
            ref={i === index ? (row) => void row?.scrollIntoView({ block: "nearest" }) : undefined}
            onClick={() => choose(choice.id)}
          >
            {choice.icon && <TypeIcon type={choice.icon.type} category={choice.icon.category} />}
            <span className="lines">
              <b>{choice.title}</b>
              <small>{choice.description}</small>
            </span>
          </button>
        ))}
        {found.length === 0 && <p className="empty">Nothing matches.</p>}
      </div>
    </Dialog>
  );
}

function Menu({ x, y }: { x: number; y: number }) {
  const editing = useEditing();
  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    const rows = [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled")];
    if (stepOf(event)) rows.at((rows.indexOf(event.target as HTMLElement) + stepOf(event)) % rows.length)?.focus();
  };
  return (
    <Dialog label="Node" className="menu" at={{ x, y }}>
      <div role="menu" onKeyDown={onKeyDown}>
        {["Edit", "Arrange"].map((group) => (
          <div key={group}>
            {inGroup(group).map((command) => {
              const run = command.bind(editing);
              const onClick = () => {
                editing.show();
                if (run) run();
              };
              return (
                <button
                  type="button"
                  role="menuitem"
                  className="row"
                  key={command.title}
                  disabled={!run}
                  onClick={onClick}
                >
                  {command.title} <small>{labelOf(command)}</small>
                </button>
              );
            })}
          </div>
        ))}
      </div>
    </Dialog>
  );
}

function NewTree() {
  const { state, workspace, show } = useEditing();
  const [name, setName] = useState("");
  const file = `${name.trim().replace(/\.json$/, "")}.json`;
  let mistake = "";
  if (/(^|\/)[./]|[\\:*?"<>|\p{Cc}]/u.test(file))
    mistake = 'A name cannot start with a dot, or hold any of \\ : * ? " < > |';
  if (filesOf(state).some((other) => other.toLowerCase() === file.toLowerCase())) mistake = `${file} exists already.`;
  return (
    <Dialog label="New tree" className="prompt">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          show();
          workspace.create(file);
        }}
      >
        <h1>New tree</h1>
        <input
          aria-label="Name"
          placeholder="Name, such as guard"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        {name && mistake && (
          <p className="complaint" data-tone="error">
            {mistake}
          </p>
        )}
        <div className="buttons">
          <button type="button" onClick={() => show()}>
            Cancel
          </button>
          <button type="submit" className="primary" disabled={mistake !== ""}>
            Create
          </button>
        </div>
      </form>
    </Dialog>
  );
}

function Shortcuts() {
  return (
    <Dialog label="Shortcuts" className="shortcuts">
      <h1>Shortcuts</h1>
      <div className="columns">
        {["Edit", "Arrange", "Navigate", "File"].map((group) => (
          <section key={group}>
            <h2>{group}</h2>
            {inGroup(group).map((command) => (
              <p key={command.title}>
                {command.title} <kbd>{labelOf(command)}</kbd>
              </p>
            ))}
          </section>
        ))}
      </div>
      <p className="muted">Esc closes this sheet, and returns from a field to the tree.</p>
    </Dialog>
  );
}
