// Edits that take more than a line, shared by the commands, the palette and the canvas.

import type { Plan } from "../files/plan";
import { mindState } from "../files/refactor";
import type { Planning } from "../files/workspace";
import { type NodeType, search } from "../model/catalog";
import type { Gesture } from "../model/cell";
import type { Json } from "../model/json";
import { childrenOf, nameOf, type Place, places, titleOf } from "../model/nodes";
import { cardOf } from "../model/outline";
import { machineOf, removeTransitions, transitionsAt } from "../model/states";
import * as tree from "../model/tree";
import { listOf, plural } from "../words";
import type { Editing } from "./context";

export const inside = ({ node }: Place): tree.Slot => ({ parent: node.id, index: childrenOf(node).length });
export const beside = ({ parent, index }: Place, offset: number): tree.Slot => ({
  parent: parent?.node.id,
  index: index + offset,
});

/** Where a new node goes: in the selected node if it has room, or else after it, in the nearest ancestor with room. */
export function nextSlot({ catalog, json, place, view }: Editing, sibling = false): tree.Slot | undefined {
  if (!json || view !== "tree") return undefined;
  const from = place ?? places(json).values().next().value;
  if (!from) return { index: 0 };
  if (!sibling && tree.hasRoom(catalog, from.node)) return inside(from);
  for (let p = from; p.parent; p = p.parent) {
    if (tree.hasRoom(catalog, p.parent.node)) return beside(p, 1);
  }
  return undefined;
}

export const NO_ROOM = "There is no room here. Wrap the node in a Sequence or a Selector first.";

export function add(e: Editing, node: Json, slot = nextSlot(e)) {
  if (!slot) return e.workspace.notify(NO_ROOM, "error");
  e.workspace.edit((json) => tree.insert(e.catalog, json, slot, node), { select: node.id });
}

export function moveTo(e: Editing, place: Place, slot: tree.Slot) {
  e.workspace.edit((json) => tree.move(e.catalog, json, place, slot), { select: place.node.id });
}

/** Takes a step at once, unless there is something that it cannot see to. Returns it if it has been taken. */
export function propose(e: Editing, title: string, verb: string, planning: Planning, gesture?: Gesture) {
  const { caveats, refusal } = e.workspace.plan(planning);
  if (caveats.length === 0 && !refusal) return e.workspace.apply(planning, gesture);
  return void e.show({ kind: "confirm", title, verb, planning, gesture });
}

/** A state's transitions go with it, unless it is to come back. */
export function remove(e: Editing, place: Place, forGood: boolean) {
  const [siblings, { current = "", notice }] = [childrenOf(place.parent?.node), e.workspace.state];
  const next = siblings[place.index + 1] ?? siblings[place.index - 1] ?? place.parent?.node;
  const arrows = forGood ? transitionsAt(e.catalog, place).length : 0;
  const planning = (plan: Plan) => {
    plan.change(current, (json) => {
      const now = places(json).get(place.node.id);
      return now ? tree.remove(e.catalog, arrows ? removeTransitions(e.catalog, json, now) : json, now) : json;
    });
    if (forGood && machineOf(e.catalog, place.parent?.node)) mindState(plan, current, nameOf(place.node));
  };
  if (propose(e, `Delete ${titleOf(place.node)}`, "Delete", planning, { select: next?.id }) && arrows) {
    const also = e.workspace.state.notice === notice ? "" : e.workspace.state.notice?.text;
    e.workspace.notify(`Deleted ${titleOf(place.node)} and its ${plural(arrows, "transition")}. ${also}`, "warning");
  }
}

export function retype(e: Editing, node: Json, type: string) {
  const dropped = tree.droppedBy(e.catalog, node, type);
  e.workspace.edit((json) => tree.retype(e.catalog, json, node.id, type));
  if (dropped.length > 0)
    e.workspace.notify(`${type} has no ${listOf(dropped)}. Change the type back to get that back.`, "warning");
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
  const pathTo = (place?: Place): string[] => (place ? [...pathTo(place.parent), titleOf(place.node)] : []);
  const nodes = [...(e.json ? places(e.json).values() : [])].map((place) => {
    const card = cardOf(e.catalog, place.node);
    const description = [pathTo(place.parent).slice(-4).join(" › "), card.detail].filter(Boolean).join(" · ");
    const text = [card.name, card.type, card.detail, card.note].join(" ").toLowerCase();
    return { id: card.id, title: card.name || card.type, description, icon: card, text };
  });
  const choices = (query: string) => nodes.filter(({ text }) => text.includes(query.trim().toLowerCase()));
  e.show({ kind: "pick", title: "Find a node", choices, pick: (id) => e.workspace.select(id) });
}

/** Selects the node above or below, among those at the same depth that are shown. */
export function stepAcross({ json, place, look, workspace }: Editing, offset: number) {
  const shown = (p?: Place): boolean => !p || (!look.collapsed?.has(p.node.id) && shown(p.parent));
  if (!json || !place) return;
  const column = [...places(json).values()].filter((p) => p.depth === place.depth && shown(p.parent));
  workspace.select((column[column.indexOf(place) + offset] ?? place).node.id);
}
