// Edits that take more than a line, shared by the commands, the palette and the canvas.

import type { Drop } from "../canvas/layout";
import { type NodeType, search } from "../model/catalog";
import { get } from "../model/json";
import { outline } from "../model/outline";
import { compact, parse } from "../model/source";
import * as tree from "../model/tree";
import type { Editing } from "./context";

export const inside = ({ node }: tree.Place): tree.Slot => ({ parent: node.id, index: tree.childrenOf(node).length });
export const beside = ({ parent, index }: tree.Place, offset: number): tree.Slot => ({
  parent: parent?.node.id,
  index: index + offset,
});

export function slotOf({ json }: Editing, { id, where }: Drop): tree.Slot | undefined {
  const place = json && tree.places(json).get(id);
  return place && (where === "inside" ? inside(place) : beside(place, where === "after" ? 1 : 0));
}

/** Where a new node goes: in the selected node if it has room, or else after it, in the nearest ancestor with room. */
export function nextSlot({ catalog, json, place }: Editing, sibling = false): tree.Slot | undefined {
  if (!json) return undefined;
  const from = place ?? tree.places(json).values().next().value;
  if (!from) return { index: 0 };
  if (!sibling && tree.hasRoom(catalog, from.node)) return inside(from);
  for (let p = from; p.parent; p = p.parent) {
    if (tree.hasRoom(catalog, p.parent.node)) return beside(p, 1);
  }
  return undefined;
}

export const NO_ROOM = "There is no room here. Wrap the node in a Sequence or a Selector first.";

export function add(e: Editing, branch: tree.Branch, slot = nextSlot(e)) {
  if (!slot) return e.workspace.notify(NO_ROOM, true);
  e.workspace.edit((json) => tree.insert(e.catalog, json, slot, branch), { select: branch.node.id });
}

export function moveTo(e: Editing, place: tree.Place, slot: tree.Slot) {
  e.workspace.edit((json) => tree.move(e.catalog, json, place, slot), { select: place.node.id });
}

export function remove(e: Editing, place: tree.Place) {
  const siblings = tree.childrenOf(place.parent?.node);
  const next = siblings[place.index + 1] ?? siblings[place.index - 1] ?? place.parent?.node;
  e.workspace.edit((json) => tree.remove(e.catalog, json, place), { select: next?.id });
}

export function pickType(e: Editing, title: string, fits: (type: NodeType) => boolean, pick: (type: string) => void) {
  const types = [...e.catalog.values()].filter((type) => type.category !== "score" && fits(type));
  const choices = (query: string) =>
    search(types, query).map((type) => ({
      id: type.type,
      title: type.type,
      description: type.description,
      icon: type,
    }));
  e.show({ kind: "pick", title, choices, pick });
}

export function findNode(e: Editing) {
  const root = get(e.json, "root");
  const nodes = root ? [outline(e.catalog, root)] : [];
  for (const node of nodes) nodes.push(...node.children);
  const choices = (query: string) =>
    nodes
      .filter((node) =>
        `${node.name} ${node.type} ${node.detail} ${node.note}`.toLowerCase().includes(query.toLowerCase()),
      )
      .map((node) => ({ id: node.id, title: node.name || node.type, description: node.detail, icon: node }));
  e.show({ kind: "pick", title: "Find a node", choices, pick: (id) => e.workspace.select(id) });
}

/** Selects the node above or below, among those at the same depth that are shown. */
export function stepAcross({ json, place, draft, workspace }: Editing, offset: number) {
  const shown = (p?: tree.Place): boolean => !p || (!draft?.collapsed.has(p.node.id) && shown(p.parent));
  if (!json || !place) return;
  const column = [...tree.places(json).values()].filter((p) => p.depth === place.depth && shown(p.parent));
  workspace.select((column[column.indexOf(place) + offset] ?? place).node.id);
}

// Pages served over plain HTTP from another machine may not write to the system's clipboard.
let clipboard: { branch: tree.Branch; text: string; shared: boolean } | undefined;

export const hasCopied = () => clipboard !== undefined;

export function copy(e: Editing, place: tree.Place) {
  const copied = { branch: tree.branchAt(e.catalog, place), text: compact(place.node), shared: false };
  clipboard = copied;
  navigator.clipboard?.writeText(copied.text).then(
    () => {
      copied.shared = true;
    },
    () => {},
  );
}

/** Pastes the node in the system's clipboard, whose text is given, or else the one last copied here. */
export function paste(e: Editing, text = "") {
  const ours = clipboard && (!clipboard.shared || clipboard.text === text);
  const node = ours ? undefined : parse(text);
  const branch = node && tree.typeOf(node) ? { node } : clipboard?.branch;
  if (branch) add(e, tree.copyOf(branch));
  else e.workspace.notify("The clipboard holds no node.", true);
}

/** What is being dragged. Browsers hide a drag's data until the drop, but the canvas must judge it on the way. */
export const dragging: { current?: { type: string } | { id: string } } = {};

export function dragHandlers(e: Editing) {
  const moving = () =>
    dragging.current && "id" in dragging.current && e.json ? tree.places(e.json).get(dragging.current.id) : undefined;
  return {
    start(id: string) {
      dragging.current = { id };
    },
    allows(drop: Drop) {
      const slot = slotOf(e, drop);
      return !!slot && !!e.json && tree.accepts(e.catalog, e.json, slot, moving());
    },
    drop(drop: Drop) {
      const [slot, place, dragged] = [slotOf(e, drop), moving(), dragging.current];
      if (slot && place) moveTo(e, place, slot);
      else if (dragged && "type" in dragged) add(e, { node: tree.newNode(dragged.type) }, slot);
      dragging.current = undefined;
    },
  };
}
