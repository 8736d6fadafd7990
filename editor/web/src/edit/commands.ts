// One table feeds the keyboard, the toolbar, the node menu and the shortcuts sheet.

import { get } from "../model/json";
import { calleeOf, stemOf } from "../model/problems";
import * as tree from "../model/tree";
import {
  add,
  beside,
  copy,
  findNode,
  hasCopied,
  inside,
  moveTo,
  NO_ROOM,
  nextSlot,
  paste,
  pickType,
  remove,
  stepAcross,
} from "./actions";
import type { Editing } from "./context";
import { filesOf, isDirty } from "./workspace";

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

const onNode = (bind: (e: Editing, place: tree.Place) => Run) => (e: Editing) => e.place && bind(e, e.place);

const adding = (title: string, sibling: boolean) => (e: Editing) => {
  const slot = nextSlot(e, sibling);
  if (e.json && !slot && !sibling) return () => e.workspace.notify(NO_ROOM, true);
  return (
    slot &&
    (() =>
      pickType(
        e,
        title,
        () => true,
        (type) => add(e, { node: tree.newNode(type) }, slot),
      ))
  );
};

const moving = (to: (place: tree.Place, siblings: tree.Place[]) => tree.Slot | false | undefined) =>
  onNode((e, place) => {
    if (!e.json) return false;
    const all = tree.places(e.json);
    const slot = to(
      place,
      tree.childrenOf(place.parent?.node).flatMap(({ id }) => all.get(id) ?? []),
    );
    return slot && tree.accepts(e.catalog, e.json, slot, place) && (() => moveTo(e, place, slot));
  });

// With nothing selected, any arrow selects the root.
const walking = (walk: (e: Editing, place: tree.Place) => void) => (e: Editing) => () =>
  e.place ? walk(e, e.place) : e.workspace.select(get(e.json, "root")?.id);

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
              const wrapper = tree.newNode(type);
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
      const children = tree.childrenOf(node);
      return (
        children.length === 1 &&
        (() => e.workspace.edit((json) => tree.unwrap(json, node.id), { select: children[0]?.id }))
      );
    }),
  ),
  retype: command(
    "Edit",
    "Change type",
    "T",
    onNode((e, { node }) => () => {
      const count = tree.childrenOf(node).length;
      pickType(
        e,
        "Change type",
        ({ category }) => category === "composite" || count <= (category === "decorator" ? 1 : 0),
        (type) => e.workspace.edit((json) => tree.retype(e.catalog, json, node.id, type)),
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
    onNode((e, place) => () => {
      copy(e, place);
      remove(e, place);
    }),
  ),
  paste: command("Edit", "Paste", "Mod+V", (e) => hasCopied() && (() => paste(e))),
  duplicate: command(
    "Edit",
    "Duplicate",
    "Mod+D",
    onNode((e, place) => {
      const slot = nextSlot(e, true);
      return slot && (() => add(e, tree.copyOf(tree.branchAt(e.catalog, place)), slot));
    }),
  ),
  remove: command(
    "Edit",
    "Delete",
    "Delete Backspace",
    onNode((e, place) => () => remove(e, place)),
  ),

  earlier: command(
    "Arrange",
    "Move up",
    "Shift+ArrowUp",
    moving((place) => place.index > 0 && beside(place, -1)),
  ),
  later: command(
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
    onNode((e, { node }) => tree.childrenOf(node).length > 0 && (() => e.workspace.toggle(node.id))),
  ),
  collapseChildren: command(
    "Arrange",
    "Collapse or expand the children",
    "Shift+Space",
    onNode((e, { node }) => {
      const branches = tree.childrenOf(node).filter((child) => tree.childrenOf(child).length > 0);
      return branches.length > 0 && (() => e.workspace.toggle(...branches.map(({ id }) => id)));
    }),
  ),
  subtree: command(
    "Arrange",
    "Open the subtree",
    "O",
    onNode((e, { node }) => {
      const callee = calleeOf(e.catalog, e.state.current ?? "", node);
      return !!callee && filesOf(e.state).includes(callee) && (() => e.workspace.open(callee));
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
    walking((e, place) => e.workspace.select((place.parent ?? place).node.id)),
  ),
  child: command(
    "Navigate",
    "First child",
    "ArrowRight",
    walking((e, { node }) => e.workspace.select((tree.childrenOf(node)[0] ?? node).id)),
  ),
  fields: command(
    "Navigate",
    "Edit the node's fields",
    "Enter",
    onNode((e) => () => e.focusTab("node")),
  ),
  variables: command("Navigate", "Edit the variables", "V", (e) => () => e.focusTab("variables")),
  find: command("Navigate", "Find a node", "/", (e) => e.json && (() => findNode(e))),
  problem: command("Navigate", "Next problem", "P", ({ draft, place, workspace }) => {
    const marked = [...new Set(draft?.problems?.flatMap((problem) => problem.node ?? []))];
    return (
      marked.length > 0 && (() => workspace.select(marked[(marked.indexOf(place?.node.id ?? "") + 1) % marked.length]))
    );
  }),
  fit: command("Navigate", "Fit the tree", "F", (e) => () => e.canvas.current?.fit()),
  zoomIn: command("Navigate", "Zoom in", "+ =", (e) => () => e.canvas.current?.zoom(1.25)),
  zoomOut: command("Navigate", "Zoom out", "-", (e) => () => e.canvas.current?.zoom(0.8)),

  save: command("File", "Save", "Mod+S", ({ draft, workspace }) => draft && isDirty(draft) && (() => workspace.save())),
  undo: command("File", "Undo", "Mod+Z", (e) => !!e.draft?.history.past.length && e.workspace.undo),
  redo: command("File", "Redo", "Mod+Shift+Z Mod+Y", (e) => !!e.draft?.history.future.length && e.workspace.redo),
  create: command("File", "New tree", "N", (e) => () => e.show({ kind: "new" })),
  open: command("File", "Go to a tree", "G", (e) => () => {
    const choices = (query: string) =>
      filesOf(e.state)
        .filter((file) => stemOf(file).toLowerCase().includes(query.toLowerCase()))
        .map((file) => ({ id: file, title: stemOf(file) }));
    e.show({ kind: "pick", title: "Go to a tree", choices, pick: (file) => void e.workspace.open(file) });
  }),
  text: command("File", "Show the JSON", "J", (e) => e.json && e.toggleText),
  keys: command("File", "Shortcuts", "?", (e) => () => e.show({ kind: "keys" })),
};
