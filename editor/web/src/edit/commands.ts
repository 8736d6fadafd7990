// One table feeds the keyboard, the toolbar, the node menu and the shortcuts sheet.

import { REDO, SAVE, UNDO } from "../chords";
import { unsaved } from "../files/document";
import { clone, get } from "../model/json";
import { childrenOf, newNode, type Place, places } from "../model/nodes";
import { removeTransition } from "../model/states";
import * as tree from "../model/tree";
import { calleeOf, stemOf } from "../model/uses";
import {
  add,
  beside,
  findNode,
  inside,
  moveTo,
  NO_ROOM,
  nextSlot,
  pickType,
  remove,
  retype,
  stepAcross,
} from "./actions";
import { askToPaste, copy } from "./clipboard";
import type { Editing } from "./context";

type Run = (() => unknown) | false | undefined;

export interface Command {
  title: string;
  group: "Edit" | "Arrange" | "Navigate" | "File";
  /** Mod is Ctrl, or Command on a Mac. */
  keys: string[];
  /** Returns what to do, if the command applies now. */
  bind(e: Editing): Run;
}

const command = (group: Command["group"], title: string, keys: string, bind: Command["bind"]): Command => ({
  group,
  title,
  keys: keys.split(" "),
  bind,
});

const onSelection = (bind: (e: Editing, place: Place) => Run) => (e: Editing) =>
  e.view === "tree" && e.place && bind(e, e.place);

/** While a transition is selected, its node is not. */
const onNode = (bind: (e: Editing, place: Place) => Run) => onSelection((e, place) => !e.look.arrow && bind(e, place));

const adding = (title: string, sibling: boolean) => (e: Editing) => {
  const slot = nextSlot(e, sibling);
  if (e.view === "tree" && !slot && !sibling) return () => e.workspace.notify(NO_ROOM, "error");
  return (
    slot &&
    (() =>
      pickType(
        e,
        title,
        () => true,
        (type) => add(e, newNode(type), slot),
      ))
  );
};

const moving = (to: (place: Place, siblings: Place[]) => tree.Slot | false | undefined) =>
  onNode((e, place) => {
    if (!e.json) return false;
    const all = places(e.json);
    const slot = to(
      place,
      childrenOf(place.parent?.node).flatMap(({ id }) => all.get(id) ?? []),
    );
    return slot && tree.accepts(e.catalog, e.json, slot, place) && (() => moveTo(e, place, slot));
  });

// With nothing selected, any arrow selects the root. In a test, left and right go through the frames.
const walking =
  (walk: (e: Editing, place: Place) => void, frames = 0) =>
  (e: Editing) => {
    if (e.view === "test") return () => e.workspace.see({ frame: Math.max((e.workspace.look.frame ?? 0) + frames, 0) });
    return e.view === "tree" && (() => (e.place ? walk(e, e.place) : e.workspace.select(get(e.json, "root")?.id)));
  };

export const commands = {
  add: command("Edit", "Add a node", "A Insert", adding("Add a node", false)),
  addAfter: command("Edit", "Add a sibling", "Shift+A", adding("Add a sibling", true)),
  wrap: command(
    "Edit",
    "Wrap in",
    "W",
    onNode(
      (e, { node }) =>
        () =>
          pickType(
            e,
            "Wrap in",
            ({ category }) => category === "decorator" || category === "composite",
            (type) => {
              const wrapper = newNode(type);
              e.workspace.edit((json) => tree.wrap(e.catalog, json, node.id, wrapper), { select: wrapper.id });
            },
          ),
    ),
  ),
  unwrap: command(
    "Edit",
    "Unwrap",
    "U",
    onNode((e, { node }) => {
      const children = childrenOf(node);
      return (
        children.length === 1 &&
        (() => e.workspace.edit((json) => tree.unwrap(e.catalog, json, node.id), { select: children[0]?.id }))
      );
    }),
  ),
  retype: command(
    "Edit",
    "Change type",
    "T",
    onNode((e, { node }) => () => {
      const count = childrenOf(node).length;
      pickType(
        e,
        "Change type",
        ({ category }) => category === "composite" || count <= (category === "decorator" ? 1 : 0),
        (type) => retype(e, node, type),
      );
    }),
  ),
  copy: command(
    "Edit",
    "Copy",
    "Mod+C",
    onNode((e, place) => () => copy(e, place)),
  ),
  cut: command(
    "Edit",
    "Cut",
    "Mod+X",
    onNode((e, place) => () => copy(e, place) && remove(e, place, false)),
  ),
  paste: command("Edit", "Paste", "Mod+V", (e) => e.view === "tree" && (() => askToPaste(e))),
  duplicate: command(
    "Edit",
    "Duplicate",
    "Mod+D",
    onNode((e, place) => {
      const slot = nextSlot(e, true);
      return slot && (() => add(e, clone(tree.detached(e.catalog, place)), slot));
    }),
  ),
  remove: command(
    "Edit",
    "Delete",
    "Delete Backspace",
    onSelection((e, place) => () => {
      const { arrow } = e.look;
      e.focusTree();
      if (arrow) e.workspace.edit((json) => removeTransition(e.catalog, json, place.node.id, arrow));
      else remove(e, place, true);
    }),
  ),

  raise: command(
    "Arrange",
    "Move up",
    "Shift+ArrowUp",
    moving((place) => place.index > 0 && beside(place, -1)),
  ),
  lower: command(
    "Arrange",
    "Move down",
    "Shift+ArrowDown",
    moving((place, siblings) => place.index < siblings.length - 1 && beside(place, 2)),
  ),
  outdent: command(
    "Arrange",
    "Move out of the parent",
    "Shift+ArrowLeft",
    moving(({ parent }) => parent && beside(parent, 1)),
  ),
  indent: command(
    "Arrange",
    "Move into the node above",
    "Shift+ArrowRight",
    moving((place, siblings) => {
      const above = siblings[place.index - 1];
      return above && inside(above);
    }),
  ),
  collapse: command(
    "Arrange",
    "Collapse or expand",
    "Space",
    onNode((e, { node }) => childrenOf(node).length > 0 && (() => e.workspace.toggle(node.id))),
  ),
  collapseChildren: command(
    "Arrange",
    "Collapse or expand the children",
    "Shift+Space",
    onNode((e, { node }) => {
      const branches = childrenOf(node).filter((child) => childrenOf(child).length > 0);
      return branches.length > 0 && (() => e.workspace.toggle(...branches.map(({ id }) => id)));
    }),
  ),
  subtree: command(
    "Arrange",
    "Open the subtree",
    "O",
    onNode((e, { node }) => {
      const callee = calleeOf(e.catalog, e.state.current ?? "", node);
      return !!callee && e.files.isTree(callee) && (() => e.open(callee));
    }),
  ),

  up: command(
    "Navigate",
    "Node above",
    "ArrowUp",
    walking((e) => stepAcross(e, -1)),
  ),
  down: command(
    "Navigate",
    "Node below",
    "ArrowDown",
    walking((e) => stepAcross(e, 1)),
  ),
  parent: command(
    "Navigate",
    "Parent",
    "ArrowLeft",
    walking((e, place) => e.workspace.select((place.parent ?? place).node.id), -1),
  ),
  child: command(
    "Navigate",
    "First child",
    "ArrowRight",
    walking((e, { node }) => e.workspace.select((childrenOf(node)[0] ?? node).id), 1),
  ),
  fields: command(
    "Navigate",
    "Edit the node's fields",
    "Enter",
    onNode((e) => () => e.focusTab("node")),
  ),
  variables: command("Navigate", "Edit the variables", "V", (e) => () => e.focusTab("variables")),
  find: command("Navigate", "Find a node", "/", (e) => e.view === "tree" && (() => findNode(e))),
  problem: command("Navigate", "Next problem", "P", ({ report, place, workspace }) => {
    const marked = [...new Set(report?.problems.flatMap((problem) => problem.node ?? []))];
    return (
      marked.length > 0 && (() => workspace.select(marked[(marked.indexOf(place?.node.id ?? "") + 1) % marked.length]))
    );
  }),
  fit: command("Navigate", "Fit the tree", "F", (e) => () => e.canvas.current?.fit()),
  zoomIn: command("Navigate", "Zoom in", "+ =", (e) => () => e.canvas.current?.zoom(1.25)),
  zoomOut: command("Navigate", "Zoom out", "-", (e) => () => e.canvas.current?.zoom(0.8)),

  save: command("File", "Save", SAVE, (e) => unsaved(e.state.document).length > 0 && (() => e.workspace.save())),
  undo: command("File", "Undo", UNDO.join(" "), (e) => e.state.document.past.length > 0 && e.workspace.undo),
  redo: command("File", "Redo", REDO.join(" "), (e) => e.state.document.future.length > 0 && e.workspace.redo),
  test: command("File", "New test", "Shift+T", ({ files, state: { current = "" }, show }) => {
    const file = files.isTest(current) ? files.treeOf(current) : current;
    return !!file && files.isTree(file) && (() => show({ kind: "newTest", file }));
  }),
  earlier: command("File", "Earlier versions", "H", (e) => () => e.show({ kind: "earlier" })),
  create: command("File", "New tree", "N", (e) => () => e.show({ kind: "new" })),
  open: command("File", "Go to a tree", "G", (e) => () => {
    const choices = (query: string) => {
      const wanted = query.trim().toLowerCase();
      const all = [...e.files.trees, ...e.files.tests].map((file) => ({ id: file, title: stemOf(file) }));
      const exact = all.filter(({ title }) => title.toLowerCase() === wanted);
      return [...new Set([...exact, ...all.filter(({ title }) => title.toLowerCase().includes(wanted))])];
    };
    e.show({ kind: "pick", title: "Go to a tree", choices, pick: e.open });
  }),
  text: command("File", "Show the JSON", "J", (e) => e.json && (() => e.showText(e.view !== "text"))),
  keys: command("File", "Shortcuts", "?", (e) => () => e.show({ kind: "keys" })),
};
