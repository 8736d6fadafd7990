// Reading and changing the nodes of a tree file, one at a time.

import { array, elements, fromPlain, get, type Json, object, replaceAt, set, textAt, unlessEmpty } from "./json";

export const FILE_KEYS = ["$schema", "format", "name", "description", "kindOf", "defaults", "variables", "root"];
export const NODE_KEYS = ["type", "name", "note", "params", "children"];

export const typeOf = (node?: Json) => textAt(node, "type");
export const nameOf = (node?: Json) => textAt(node, "name");
export const titleOf = (node?: Json) => nameOf(node) || typeOf(node);
export const childrenOf = (node?: Json) => elements(get(node, "children"));
export const paramOf = (node: Json | undefined, name: string) => get(get(node, "params"), name);
export const newNode = (type: string) => fromPlain({ type });
export const newTree = (name: string) => object({ format: fromPlain(1), name: fromPlain(name) });
export const setField = (node: Json, key: string, value?: Json) => set(node, key, value, NODE_KEYS);
export const setName = (node: Json, name: string) => setField(node, "name", name ? fromPlain(name) : undefined);
export const setParam = (node: Json, name: string, value?: Json) =>
  setField(node, "params", unlessEmpty(set(get(node, "params"), name, value)));

export function freeName(taken: readonly string[], wanted: string): string {
  let name = wanted;
  for (let n = 2; taken.includes(name); n++) name = wanted + n;
  return name;
}

export interface Place {
  node: Json;
  parent?: Place;
  index: number;
  depth: number;
}

const indexes = new WeakMap<Json, Map<string, Place>>();

/** Every node by id, in the order that they run. */
export function places(file: Json): ReadonlyMap<string, Place> {
  const known = indexes.get(file);
  if (known) return known;
  const found = new Map<string, Place>();
  const visit = (place: Place) => {
    found.set(place.node.id, place);
    for (const [index, node] of childrenOf(place.node).entries())
      visit({ node, parent: place, index, depth: place.depth + 1 });
  };
  const root = get(file, "root");
  if (root) visit({ node: root, index: 0, depth: 0 });
  indexes.set(file, found);
  return found;
}

export const isWithin = (place: Place | undefined, id: string): boolean =>
  place !== undefined && (place.node.id === id || isWithin(place.parent, id));

export function update(file: Json, id: string, change: (node: Json) => Json): Json {
  let place = places(file).get(id);
  if (!place) return file;
  let node = change(place.node);
  if (node === place.node) return file;
  for (; place.parent; place = place.parent) {
    const parent = place.parent.node;
    node = setField(parent, "children", replaceAt(get(parent, "children") ?? array([]), place.index, node));
  }
  return set(file, "root", node);
}
