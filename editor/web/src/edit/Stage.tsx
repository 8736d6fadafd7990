import { Plus } from "lucide-react";
import { useCallback, useMemo } from "react";
import { type Decoration, type PlainNode, TreeCanvas } from "../canvas/TreeCanvas";
import { filesOf } from "../files/folder";
import { KindForm } from "../forms/TreeForm";
import { get } from "../model/json";
import { places } from "../model/nodes";
import { outline } from "../model/outline";
import type { Problem } from "../model/problems";
import { plural } from "../words";
import { commands } from "./commands";
import { useEditing } from "./context";
import { dragNode } from "./dragging";
import { SourceView } from "./SourceView";
import { CommandButton } from "./Toolbar";

function mark(problems?: Problem[]): Decoration | undefined {
  if (!problems) return undefined;
  const tone = problems.every((problem) => problem.warning) ? "warning" : "error";
  const title = problems.map((problem) => problem.message).join("\n");
  return {
    status: tone,
    badges: [{ text: plural(problems.length, tone === "error" ? "problem" : tone), tone, title }],
  };
}

/** The middle of the window: the tree, its text, or a way to begin. */
export function Stage() {
  const editing = useEditing();
  const { workspace, catalog, draft, json, state } = editing;
  const rootJson = get(json, "root");
  const root = useMemo(() => rootJson && outline(catalog, rootJson), [catalog, rootJson]);

  const [problems, collapsed] = [draft?.problems, draft?.collapsed];
  const byNode = useMemo(() => {
    const grouped = new Map<string, Problem[]>();
    for (const problem of problems ?? []) {
      // A collapsed node answers for those that it hides.
      let id = problem.node ?? "";
      for (let p = json && places(json).get(id); p; p = p.parent) if (collapsed?.has(p.node.id)) id = p.node.id;
      grouped.set(id, [...(grouped.get(id) ?? []), problem]);
    }
    return grouped;
  }, [problems, collapsed, json]);
  const decorate = useCallback((node: PlainNode) => mark(byNode.get(node.id)), [byNode]);

  if (!draft) {
    const none = filesOf(state).length === 0;
    return (
      <div className="blank">
        {state.listed && (none ? <h1>There are no trees in this folder yet</h1> : <p>Choose a tree from the list.</p>)}
        {state.listed && none && <CommandButton command={commands.create} icon={Plus} primary />}
      </div>
    );
  }
  if (editing.view === "none") {
    return (
      <div className="blank">
        <h1>{draft.file} cannot be opened</h1>
        <p>{draft.base.unreadable}</p>
      </div>
    );
  }
  if (editing.view === "text") return <SourceView key={draft.file} draft={draft} />;
  if (editing.view === "kind") return <KindForm key={draft.file} draft={draft} />;
  if (!root) {
    return (
      <section className="blank" aria-label="Empty tree">
        <h1>This tree is empty</h1>
        <p>
          Most trees start with a Selector. Drag one here from the palette, or press <kbd>A</kbd>.
        </p>
        <CommandButton command={commands.add} icon={Plus} primary />
      </section>
    );
  }
  const selected = editing.place?.node.id;
  const pick = (id?: string) => {
    editing.focusTree();
    workspace.select(id);
  };
  return (
    <TreeCanvas
      ref={editing.canvas}
      root={root}
      viewKey={draft.file}
      decorate={decorate}
      selected={selected}
      sought={{ id: selected, turn: state.selections }}
      collapsed={collapsed}
      onPress={(id, event) => {
        editing.focusTree();
        const place = json && places(json).get(id);
        if (place?.parent) dragNode(editing, event, place.node);
      }}
      onToggle={(id) => {
        pick(id);
        workspace.toggle(id);
      }}
      onClick={(id) => {
        pick(id);
        workspace.set({ tab: "node" });
      }}
      onDoubleClick={() =>
        (commands.subtree.bind(editing) || commands.collapse.bind(editing) || (() => editing.focusTab("node")))()
      }
      onContextMenu={(id, event) => {
        pick(id);
        editing.show({ kind: "menu", x: event.clientX, y: event.clientY });
      }}
      onPaneClick={() => pick(undefined)}
    />
  );
}
