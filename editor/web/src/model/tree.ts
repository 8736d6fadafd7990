// Edits to the shape of a tree. Each takes the file's content and returns the new content.

import type { Catalog, Param } from "./catalog";
import {
  array,
  elements,
  fromPlain,
  get,
  insertAt,
  type Json,
  mapItems,
  removeAt,
  set,
  shelve,
  unlessEmpty,
} from "./json";
import {
  childrenOf,
  FILE_KEYS,
  isWithin,
  nameOf,
  type Place,
  paramOf,
  places,
  setField,
  setName,
  setParam,
  typeOf,
  update,
} from "./nodes";
import { machineOf, rename, withNamedStates } from "./states";

/** Whether a node has room for one more child. A type that the catalog lacks might. */
export function hasRoom(catalog: Catalog, node: Json): boolean {
  const { category = "composite", maxChildren = Infinity } = catalog.get(typeOf(node)) ?? {};
  const room = category === "composite" ? maxChildren : Number(category === "decorator");
  const sound = node.kind === "object" && (get(node, "children")?.kind ?? "array") === "array";
  return sound && childrenOf(node).length < room;
}

export const perChild = (catalog: Catalog, node?: Json) =>
  catalog.get(typeOf(node))?.params?.filter((param) => param.perChild) ?? [];

/** Null stands for an entry that nobody has given yet. */
export const defaultEntry = (param: Param) => fromPlain(param.default);

const entryKey = (name: string) => `entry ${name}`;
const paramKey = (name: string) => `param ${name}`;

/** A per-child list with an entry for each child. */
export function padded(node: Json, param: Param): Json {
  let list = paramOf(node, param.name);
  if (list?.kind !== "array") list = array([]);
  for (const child of childrenOf(node).slice(list.items.length)) {
    list = insertAt(list, list.items.length, child.shelf?.[entryKey(param.name)] ?? defaultEntry(param));
  }
  return list;
}

/** A node, carrying its entries in its parent's per-child lists, such as a Utility's scores. */
export function detached(
  catalog: Catalog,
  { node, parent, index }: Pick<Place, "node" | "index"> & { parent?: { node: Json } },
): Json {
  for (const { name } of perChild(catalog, parent?.node)) {
    node = shelve(node, entryKey(name), elements(paramOf(parent?.node, name))[index]);
  }
  return node;
}

/** Gives a node what its type asks for each child. */
function fitted(catalog: Catalog, node: Json): Json {
  for (const param of perChild(catalog, node)) {
    const wanted = param.required || childrenOf(node).some((child) => child.shelf?.[entryKey(param.name)]);
    if (wanted && !paramOf(node, param.name)) node = setParam(node, param.name, unlessEmpty(padded(node, param)));
  }
  return withNamedStates(catalog, node);
}

/** A position among a node's children. Without a parent, it is the root's. */
export interface Slot {
  parent?: string;
  index: number;
}

export function insert(catalog: Catalog, file: Json, { parent, index }: Slot, child: Json): Json {
  if (!parent) return set(file, "root", child, FILE_KEYS);
  return update(file, parent, (node) => {
    for (const param of perChild(catalog, node)) {
      if (paramOf(node, param.name)?.kind !== "array") continue;
      const entry = child.shelf?.[entryKey(param.name)] ?? defaultEntry(param);
      node = setParam(node, param.name, insertAt(padded(node, param), index, entry));
    }
    const children = insertAt(get(node, "children") ?? array([]), index, child);
    return fitted(catalog, withNamedStates(catalog, setField(node, "children", children), child.id));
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
  return insert(catalog, remove(catalog, file, from), { ...slot, index }, detached(catalog, from));
}

const isState = (catalog: Catalog, file: Json, id: string) => !!machineOf(catalog, places(file).get(id)?.parent?.node);

/** The wrapper of a state becomes the state. */
export const wrap = (catalog: Catalog, file: Json, id: string, wrapper: Json) =>
  update(file, id, (node) => {
    if (isState(catalog, file, id)) [wrapper, node] = [setName(wrapper, nameOf(node)), setName(node, "")];
    return fitted(catalog, setField(wrapper, "children", array([node])));
  });

/** The child of a state becomes the state, under its own name if it has one that is free. */
export function unwrap(catalog: Catalog, file: Json, id: string): Json {
  const node = places(file).get(id)?.node;
  const [child] = childrenOf(node);
  if (!child) return file;
  if (!isState(catalog, file, id)) return update(file, id, () => child);
  return rename(
    catalog,
    update(file, id, () => setName(child, nameOf(node))),
    child.id,
    nameOf(child),
  );
}

export const paramNames = (catalog: Catalog, type: string) =>
  catalog.get(type)?.calls ? ["tree", "variables"] : (catalog.get(type)?.params ?? []).map((param) => param.name);

/** The params that a node has, and would lose with a new type. Those that its own type lacks too stay. */
export const droppedBy = (catalog: Catalog, node: Json, type: string) =>
  paramNames(catalog, typeOf(node)).filter((name) => paramOf(node, name) && !paramNames(catalog, type).includes(name));

/** Changes a node's type. The params that it drops come back with a type that has them. */
export function retype(catalog: Catalog, file: Json, id: string, type: string): Json {
  return update(file, id, (old) => {
    let index = 0;
    const carrying = (child: Json) => detached(catalog, { node: child, index: index++, parent: { node: old } });
    let node = mapItems(old, (value, key) => (key === "children" ? mapItems(value, carrying) : value));
    for (const name of droppedBy(catalog, old, type)) {
      const carried = perChild(catalog, old).some((param) => param.name === name);
      node = shelve(setParam(node, name, undefined), paramKey(name), carried ? undefined : paramOf(old, name));
    }
    for (const name of paramNames(catalog, type)) {
      const shelved = node.shelf?.[paramKey(name)];
      if (shelved && !paramOf(node, name)) node = shelve(setParam(node, name, shelved), paramKey(name));
    }
    return fitted(catalog, setField(node, "type", fromPlain(type)));
  });
}
