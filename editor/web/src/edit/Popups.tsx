import { type KeyboardEvent, useState } from "react";
import { TypeIcon } from "../canvas/TypeIcon";
import { labelOf } from "../chords";
import { TextField } from "../ui/TextField";
import { count } from "../words";
import { commands } from "./commands";
import { type Popup, useEditing } from "./context";
import { Dialog } from "./Dialog";
import { Confirm, NewTest, NewTree, RenameEvent, RenameFile } from "./FileDialogs";
import { Conflict, Earlier } from "./Versions";

const MAX_CHOICES = 200;
const inGroup = (group: string) => Object.values(commands).filter((command) => command.group === group);
const stepOf = (key: string) => (key === "ArrowDown" ? 1 : key === "ArrowUp" ? -1 : 0);

export function Popups({ popup }: { popup: Popup }) {
  switch (popup.kind) {
    case "pick":
      return <Picker {...popup} />;
    case "menu":
      return <Menu {...popup} />;
    case "new":
      return <NewTree />;
    case "rename":
      return <RenameFile file={popup.file} />;
    case "newTest":
      return <NewTest file={popup.file} />;
    case "event":
      return <RenameEvent name={popup.name} />;
    case "confirm":
      return <Confirm {...popup} />;
    case "conflict":
      return <Conflict file={popup.file} />;
    case "earlier":
      return <Earlier />;
    case "keys":
      return <Shortcuts />;
  }
}

function Picker({ title, choices, pick }: Extract<Popup, { kind: "pick" }>) {
  const { show } = useEditing();
  const [query, setQuery] = useState("");
  const [index, setIndex] = useState(0);
  const all = choices(query);
  const found = all.slice(0, MAX_CHOICES);
  const choose = (id: string) => {
    show();
    pick(id);
  };
  const onChord = (chord: string, event: KeyboardEvent) => {
    const chosen = found[index];
    if (chord === "Enter" && chosen) choose(chosen.id);
    else if (stepOf(chord) && chosen) setIndex((index + stepOf(chord) + found.length) % found.length);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <Dialog label={title} className="picker">
      <TextField
        label={title}
        placeholder={`${title}…`}
        value={query}
        onChord={onChord}
        onType={(text) => {
          setQuery(text);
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
      {all.length > found.length && (
        <p className="more">
          The first {found.length} of {count(all.length)}. Type more to narrow them.
        </p>
      )}
    </Dialog>
  );
}

function Menu({ x, y }: { x: number; y: number }) {
  const editing = useEditing();
  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    const rows = [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled")];
    if (stepOf(event.key))
      rows.at((rows.indexOf(event.target as HTMLElement) + stepOf(event.key)) % rows.length)?.focus();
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
      <p className="muted">These keys work while the tree has the focus. Esc gives it back to the tree.</p>
    </Dialog>
  );
}
