// Edits to the nodes of a tree file. Each takes the file's content and returns the new content.

import type { Catalog, Param } from "./catalog";
import {
  array,
  clone,
  elements,
  fromPlain,
  get,
  insertAt,
  type Json,
  object,
  removeAt,
  replaceAt,
  set,
  textAt,
  unlessEmpty,
} from "./json";

export const FILE_KEYS = ["$schema", "format", "name", "description", "kindOf", "defaults", "variables", "root"];
export const NODE_KEYS = ["type", "name", "note", "params", "children"];

export const typeOf = (node?: Json) => textAt(node, "type");
export const childrenOf = (node?: Json) => elements(get(node, "children"));
export const paramOf = (node: Json | undefined, name: string) => get(get(node, "params"), name);
export const newNode = (type: string) => fromPlain({ type });
export const setField = (node: Json, key: string, value?: Json) => set(node, key, value, NODE_KEYS);
export const setParam = (node: Json, name: string, value?: Json) =>
  setField(node, "params", unlessEmpty(set(get(node, "params"), name, value)));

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
  for (; place.parent; place = place.parent) {
    const parent = place.parent.node;
    node = setField(parent, "children", replaceAt(get(parent, "children") ?? array([]), place.index, node));
  }
  return set(file, "root", node);
}

/** Whether a node has room for one more child. A type that the catalog lacks might. */
export function hasRoom(catalog: Catalog, node: Json): boolean {
  const { category = "composite", maxChildren = Infinity } = catalog.get(typeOf(node)) ?? {};
  const room = category === "composite" ? maxChildren : Number(category === "decorator");
  const sound = node.kind === "object" && (get(node, "children")?.kind ?? "array") === "array";
  return sound && childrenOf(node).length < room;
}

/** A node, with its entries in its parent's per-child lists, such as a Random's weights. */
export interface Branch {
  node: Json;
  entries?: ReadonlyMap<string, Json | undefined>;
}

export const perChild = (catalog: Catalog, node?: Json) =>
  catalog.get(typeOf(node))?.params?.filter((param) => param.perChild) ?? [];

export const defaultEntry = (param: Param) => fromPlain(param.default ?? 0);

/** A per-child list with at least `count` entries. */
export function padded(node: Json, param: Param, count: number): Json {
  let list = paramOf(node, param.name);
  if (list?.kind !== "array") list = array([]);
  while (list.items.length < count) list = insertAt(list, list.items.length, defaultEntry(param));
  return list;
}

export function branchAt(catalog: Catalog, { node, parent, index }: Place): Branch {
  const entry = (name: string) => elements(paramOf(parent?.node, name))[index];
  return { node, entries: new Map(perChild(catalog, parent?.node).map(({ name }) => [name, entry(name)])) };
}

export const copyOf = ({ node, entries = new Map() }: Branch): Branch => ({
  node: clone(node),
  entries: new Map([...entries].map(([name, entry]) => [name, entry && clone(entry)])),
});

/** A position among a node's children. Without a parent, it is the root's. */
export interface Slot {
  parent?: string;
  index: number;
}

export function insert(catalog: Catalog, file: Json, { parent, index }: Slot, branch: Branch): Json {
  if (!parent) return set(file, "root", branch.node, FILE_KEYS);
  return update(file, parent, (node) => {
    const children = get(node, "children") ?? array([]);
    for (const param of perChild(catalog, node)) {
      const entry = branch.entries?.get(param.name);
      const list = paramOf(node, param.name);
      if (list ? list.kind !== "array" : !entry && !param.required) continue;
      node = setParam(
        node,
        param.name,
        insertAt(padded(node, param, children.items.length), index, entry ?? defaultEntry(param)),
      );
    }
    return setField(node, "children", insertAt(children, index, branch.node));
  });
}

export function remove(catalog: Catalog, file: Json, { parent, index }: Place): Json {
  if (!parent) return set(file, "root", undefined);
  return update(file, parent.node.id, (node) => {
    for (const { name } of perChild(catalog, node)) {
      const list = paramOf(node, name);
      if (list && index < elements(list).length) node = setParam(node, name, unlessEmpty(removeAt(list, index)));
    }
    return setField(node, "children", unlessEmpty(removeAt(get(node, "children") ?? array([]), index)));
  });
}

/** Whether a slot can take a new node or, if one is given, a node that is already in the tree. */
export function accepts(catalog: Catalog, file: Json, slot: Slot, moving?: Place): boolean {
  const parent = places(file).get(slot.parent ?? "");
  if (!parent) return !get(file, "root");
  if (moving && isWithin(parent, moving.node.id)) return false;
  return moving?.parent?.node.id === slot.parent || hasRoom(catalog, parent.node);
}

/** Moves a node to a slot, which is counted with the node still in its old place. */
export function move(catalog: Catalog, file: Json, from: Place, slot: Slot): Json {
  const sameParent = from.parent?.node.id === slot.parent;
  const index = sameParent && from.index < slot.index ? slot.index - 1 : slot.index;
  if (!accepts(catalog, file, slot, from) || (sameParent && index === from.index)) return file;
  return insert(catalog, remove(catalog, file, from), { ...slot, index }, branchAt(catalog, from));
}

function withRequiredLists(catalog: Catalog, node: Json): Json {
  for (const param of perChild(catalog, node)) {
    if (param.required) node = setParam(node, param.name, unlessEmpty(padded(node, param, childrenOf(node).length)));
  }
  return node;
}

export const wrap = (catalog: Catalog, file: Json, id: string, wrapper: Json) =>
  update(file, id, (node) => withRequiredLists(catalog, setField(wrapper, "children", array([node]))));

export const unwrap = (file: Json, id: string) => update(file, id, (node) => childrenOf(node)[0] ?? node);

export const paramNames = (catalog: Catalog, type: string) =>
  catalog.get(type)?.calls ? ["tree", "variables"] : (catalog.get(type)?.params ?? []).map((param) => param.name);

/** Changes a node's type. Of its params, only those go that the old type has and the new one lacks. */
export function retype(catalog: Catalog, file: Json, id: string, type: string): Json {
  return update(file, id, (node) => {
    const kept = paramNames(catalog, type);
    for (const name of paramNames(catalog, typeOf(node))) {
      if (!kept.includes(name) && paramOf(node, name)) node = setParam(node, name, undefined);
    }
    return withRequiredLists(catalog, setField(node, "type", fromPlain(type)));
  });
}

export const newTree = (name: string) => object({ format: fromPlain(1), name: fromPlain(name) });
