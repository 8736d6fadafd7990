import { Plus } from "lucide-react";
import { useCallback, useMemo } from "react";
import { type Decoration, type PlainNode, TreeCanvas } from "../canvas/TreeCanvas";
import { get } from "../model/json";
import { outline } from "../model/outline";
import type { Problem } from "../model/problems";
import { newNode, places } from "../model/tree";
import { add, dragging, dragHandlers } from "./actions";
import { commands } from "./commands";
import { useEditing } from "./context";
import { CommandButton } from "./Toolbar";
import { sourceOf } from "./workspace";

function mark(problems?: Problem[]): Decoration | undefined {
  if (!problems) return undefined;
  const tone = problems.every((problem) => problem.warning) ? "warning" : "error";
  const title = problems.map((problem) => problem.message).join("\n");
  return {
    status: tone,
    badges: [
      {
        text: `${problems.length} ${tone === "error" ? "problem" : tone}${problems.length > 1 ? "s" : ""}`,
        tone,
        title,
      },
    ],
  };
}

/** The middle of the window: the tree, its text, or a way to begin. */
export function Stage({ asText, keepText, onPick }: { asText: boolean; keepText(): void; onPick(): void }) {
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
    const none = state.listed?.size === 0;
    return (
      <div className="blank">
        {none && <h1>There are no trees in this folder yet</h1>}
        {none && <CommandButton command={commands.create} icon={Plus} primary />}
      </div>
    );
  }
  if (draft.unreadable) {
    return (
      <div className="blank">
        <h1>{draft.file} cannot be opened</h1>
        <p>{draft.unreadable}</p>
      </div>
    );
  }
  if (asText || !json || get(json, "kindOf")) {
    const { text, style } = sourceOf(draft);
    return (
      <textarea
        className="source"
        aria-label="JSON"
        spellCheck={false}
        wrap="off"
        value={text.replaceAll("\r\n", "\n")}
        onChange={(event) => {
          keepText();
          workspace.editText(event.target.value.replaceAll("\n", style.newline));
        }}
      />
    );
  }
  if (!root) {
    return (
      <section
        className="blank"
        aria-label="Empty tree"
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          if (dragging.current && "type" in dragging.current) add(editing, { node: newNode(dragging.current.type) });
        }}
      >
        <h1>This tree is empty</h1>
        <p>
          Most trees start with a Selector. Drag one here from the palette, or press <kbd>A</kbd>.
        </p>
        <CommandButton command={commands.add} icon={Plus} primary />
      </section>
    );
  }
  return (
    <TreeCanvas
      ref={editing.canvas}
      root={root}
      viewKey={draft.file}
      decorate={decorate}
      selected={editing.place?.node.id}
      collapsed={collapsed}
      drag={dragHandlers(editing)}
      onToggle={(id) => {
        workspace.select(id);
        workspace.toggle(id);
      }}
      onClick={(id) => {
        workspace.select(id);
        onPick();
      }}
      onDoubleClick={() =>
        (commands.subtree.bind(editing) || commands.collapse.bind(editing) || (() => editing.focusTab("node")))()
      }
      onContextMenu={(id, event) => {
        workspace.select(id);
        editing.show({ kind: "menu", x: event.clientX, y: event.clientY });
      }}
      onPaneClick={() => workspace.select(undefined)}
    />
  );
}
