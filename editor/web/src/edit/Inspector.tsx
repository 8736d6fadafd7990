import type { Ref } from "react";
import type { Tab } from "../files/folder";
import "../forms/form.css";
import { NodeForm } from "../forms/NodeForm";
import { FileActions, KindForm, TreeForm } from "../forms/TreeForm";
import { Variables } from "../forms/Variables";
import { textAt } from "../model/json";
import { FrameForm, TestForm } from "../testing/FrameForm";
import { type Editing, useEditing } from "./context";

function tabsOf({ files, json, state }: Editing): Partial<Record<Tab, string>> {
  if (!json) return { tree: "File" };
  if (files.isTest(state.current ?? "")) return { node: "Frame", tree: "Test" };
  return textAt(json, "kindOf")
    ? { variables: "Defaults", tree: "Tree" }
    : { node: "Node", variables: "Variables", tree: "Tree" };
}

function Form({ title }: { title?: string }) {
  const { place, look } = useEditing();
  switch (title) {
    case "Node":
      return place ? (
        <NodeForm key={place.node.id} place={place} />
      ) : (
        <p className="empty">Select a node to edit it.</p>
      );
    case "Variables":
      return <Variables />;
    case "Defaults":
      return <KindForm />;
    case "Tree":
      return <TreeForm />;
    case "Frame":
      return <FrameForm key={look.frame} />;
    case "Test":
      return <TestForm />;
  }
  return <FileActions />;
}

export function Inspector({ ref }: { ref: Ref<HTMLElement> }) {
  const editing = useEditing();
  const { draft, state, workspace } = editing;
  const tabs = tabsOf(editing);
  const shown = tabs[state.tab] ?? Object.values(tabs)[0];
  return (
    <aside className="inspector" ref={ref}>
      <nav className="segmented">
        {Object.entries(tabs).map(([tab, title]) => (
          <button
            type="button"
            key={tab}
            aria-pressed={title === shown}
            onClick={() => workspace.set({ tab: tab as Tab })}
          >
            {title}
          </button>
        ))}
      </nav>
      {draft && !draft.doc.absent && (
        <div className="form scroll" key={state.current}>
          <Form title={shown} />
        </div>
      )}
    </aside>
  );
}
