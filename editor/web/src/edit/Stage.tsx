import { Plus } from "lucide-react";
import { useCallback, useMemo } from "react";
import { type Decoration, type PlainNode, TreeCanvas } from "../canvas/TreeCanvas";
import { get } from "../model/json";
import { places } from "../model/nodes";
import { outline } from "../model/outline";
import type { Problem } from "../model/problems";
import { TestView } from "../testing/TestView";
import { plural } from "../words";
import { commands } from "./commands";
import { useEditing } from "./context";
import { dragNode } from "./dragging";
import { SourceView } from "./SourceView";
import { CommandButton } from "./Toolbar";

const UNTESTED: Decoration = { badges: [{ text: "untested", title: "No test reaches this node." }] };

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
  const { workspace, catalog, draft, json, state, files, report, look, view } = editing;
  // A kind shows the nodes of the tree that has them.
  const owner = (view === "kind" && draft && files.lineage(draft.file).at(-1)) || "";
  const rootJson = get(owner ? files.json(owner) : json, "root");
  const root = useMemo(() => rootJson && outline(catalog, rootJson), [catalog, rootJson]);

  const [problems, collapsed] = [report?.problems, look.collapsed];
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
  const reached = report?.reached;
  const decorate = useCallback(
    ({ id }: PlainNode) => mark(byNode.get(id)) ?? (reached && !reached.has(id) ? UNTESTED : undefined),
    [byNode, reached],
  );

  if (!draft || (draft.doc.absent && draft.base.absent)) {
    const none = files.trees.length === 0;
    return (
      <div className="blank">
        {state.stamps && (none ? <h1>There are no trees in this folder yet</h1> : <p>Choose a tree from the list.</p>)}
        {state.stamps && none && <CommandButton command={commands.create} icon={Plus} primary />}
      </div>
    );
  }
  if (draft.doc.absent) {
    return (
      <div className="blank">
        <h1>{draft.file} is deleted when you save</h1>
        <button
          type="button"
          onClick={() => {
            editing.focusTree();
            workspace.discard(draft.file);
          }}
        >
          Bring it back
        </button>
      </div>
    );
  }
  if (view === "none") {
    return (
      <div className="blank">
        <h1>{draft.file} cannot be opened</h1>
        <p>{draft.doc.unreadable}</p>
      </div>
    );
  }
  if (view === "text") return <SourceView key={draft.file} draft={draft} />;
  if (view === "test") return <TestView key={draft.file} />;
  if (view === "kind") {
    const visit = (id?: string) => {
      editing.open(owner);
      workspace.select(id);
    };
    if (!root) return <p className="empty">The tree that this is a kind of has no nodes.</p>;
    return (
      <TreeCanvas ref={editing.canvas} root={root} viewKey={draft.file} decorate={decorate} onDoubleClick={visit}>
        <p className="caption">These nodes are in {owner}. Double-click one to edit it there.</p>
      </TreeCanvas>
    );
  }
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
      selected={look.arrow ? undefined : selected}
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
