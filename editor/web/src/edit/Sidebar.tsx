import { Network, Plus } from "lucide-react";
import { useState } from "react";
import { TypeIcon } from "../canvas/TypeIcon";
import { type NodeType, search } from "../model/catalog";
import { stemOf } from "../model/problems";
import { newNode } from "../model/tree";
import { add, dragging } from "./actions";
import { commands } from "./commands";
import { useEditing } from "./context";
import { CommandButton } from "./Toolbar";
import { filesOf, isDirty } from "./workspace";

const GROUPS = { composite: "Composites", decorator: "Decorators", condition: "Conditions", action: "Actions" };

export function Sidebar() {
  const { state, workspace, canvas } = useEditing();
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
              onClick={() => workspace.open(file).then(() => canvas.current?.focus())}
            >
              <Network />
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
    if (type && editing.json) add(editing, { node: newNode(type.type) });
    editing.canvas.current?.focus();
  };
  return (
    <section className="palette" aria-label="Palette">
      <input
        type="search"
        placeholder="Search node types"
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && choose(found[0])}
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
                disabled={!editing.json}
                draggable
                onClick={() => choose(type)}
                onDragStart={(event) => {
                  event.dataTransfer.setData("application/x-thicket", type.type);
                  dragging.current = { type: type.type };
                }}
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
