import { Network, Plus, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { TypeIcon } from "../canvas/TypeIcon";
import { isDirty } from "../files/draft";
import { filesOf } from "../files/folder";
import { type NodeType, search } from "../model/catalog";
import { newNode } from "../model/nodes";
import { stemOf } from "../model/uses";
import { TextField } from "../ui/TextField";
import { add } from "./actions";
import { commands } from "./commands";
import { useEditing } from "./context";
import { dragNode } from "./dragging";
import { CommandButton } from "./Toolbar";

const reveal = (row: HTMLElement | null) => void row?.scrollIntoView({ block: "nearest" });

const GROUPS = { composite: "Composites", decorator: "Decorators", condition: "Conditions", action: "Actions" };

export function Sidebar() {
  const { state, open } = useEditing();
  return (
    <aside className="sidebar">
      <h2>
        Trees <CommandButton command={commands.create} icon={Plus} />
      </h2>
      <nav className="trees" aria-label="Trees">
        {filesOf(state).map((file) => {
          const draft = state.drafts.get(file);
          return (
            <button
              type="button"
              className="row"
              key={file}
              aria-current={file === state.current}
              title={file}
              ref={file === state.current ? reveal : undefined}
              onClick={() => open(file)}
            >
              {draft?.conflict ? <TriangleAlert aria-label="Changed on disk" /> : <Network />}
              <span className="clip">{stemOf(file)}</span>
              {draft && isDirty(draft) && <i className="dot" title="Unsaved" />}
            </button>
          );
        })}
      </nav>
      <Palette />
    </aside>
  );
}

function Palette() {
  const editing = useEditing();
  const [query, setQuery] = useState("");
  const found = search(editing.catalog.values(), query).filter((type) => type.category !== "score");
  const groups: [string, NodeType[]][] = query
    ? [[found.length > 0 ? "Matches" : "No type matches", found]]
    : Object.entries(GROUPS).map(([category, title]) => [title, found.filter((type) => type.category === category)]);
  const choose = (type?: NodeType) => {
    if (type && editing.view === "tree") add(editing, newNode(type.type));
    editing.focusTree();
  };
  return (
    <section className="palette" aria-label="Palette">
      <TextField
        label="Search node types"
        type="search"
        placeholder="Search node types"
        value={query}
        onType={setQuery}
        onChord={(chord) => chord === "Enter" && query.trim() && choose(found[0])}
      />
      <div className="scroll">
        {groups.map(([title, types]) => (
          <div key={title}>
            <h2>{title}</h2>
            {types.map((type) => (
              <button
                type="button"
                className="row"
                key={type.type}
                title={type.description}
                aria-label={type.type}
                disabled={editing.view !== "tree"}
                onClick={() => choose(type)}
                onPointerDown={(event) => dragNode(editing, event, newNode(type.type))}
              >
                <TypeIcon type={type.type} category={type.category} />
                <span className="lines">
                  <b>{type.type}</b>
                  <small>{type.description}</small>
                </span>
              </button>
            ))}
          </div>
        ))}
      </div>
    </section>
  );
}
