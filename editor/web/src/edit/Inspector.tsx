import type { Ref } from "react";
import type { Tab } from "../files/folder";
import "../forms/form.css";
import { NodeForm } from "../forms/NodeForm";
import { TreeForm } from "../forms/TreeForm";
import { Variables } from "../forms/Variables";
import { textAt } from "../model/json";
import { useEditing } from "./context";

const TABS: [Tab, string][] = [
  ["node", "Node"],
  ["variables", "Variables"],
  ["tree", "Tree"],
];

export function Inspector({ ref }: { ref: Ref<HTMLElement> }) {
  const { json, draft, place, state, workspace } = useEditing();
  const isKind = !!textAt(json, "kindOf");
  const tab = isKind ? "tree" : state.tab;
  return (
    <aside className="inspector" ref={ref}>
      <nav className="segmented">
        {TABS.map(([name, title]) => (
          <button
            type="button"
            key={name}
            aria-pressed={tab === name}
            disabled={isKind && name !== tab}
            onClick={() => workspace.set({ tab: name })}
          >
            {title}
          </button>
        ))}
      </nav>
      {json && draft && (
        <div className="form scroll" key={state.current}>
          {tab === "node" &&
            (place ? (
              <NodeForm key={place.node.id} place={place} />
            ) : (
              <p className="empty">Select a node to edit it.</p>
            ))}
          {tab === "variables" && <Variables />}
          {tab === "tree" && <TreeForm draft={draft} />}
        </div>
      )}
    </aside>
  );
}
