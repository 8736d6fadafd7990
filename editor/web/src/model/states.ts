// A state machine is a composite with a list of transitions, which know its children by their names.

import type { Catalog, Param } from "./catalog";
import { elements, fromPlain, type Json, mapItems, mapShelf, removeAt, stringOf, textAt, unlessEmpty } from "./json";
import { childrenOf, freeName, nameOf, type Place, paramOf, places, setName, setParam, typeOf, update } from "./nodes";

export const ENDS = ["from", "to"] as const;
export type End = (typeof ENDS)[number];

/** The param that holds a node's transitions, if it is a state machine. */
export const machineOf = (catalog: Catalog, node?: Json): Param | undefined =>
  catalog
    .get(typeOf(node))
    ?.params?.find((param) => param.list && ENDS.every((end) => param.params?.some(({ name }) => name === end)));

const namesBeside = (parent: Json | undefined, id: string) =>
  childrenOf(parent).flatMap((child) => (child.id === id ? [] : nameOf(child)));

/** Names the states that have no name. A newcomer also gives way to the state that has its name already. */
export function withNamedStates(catalog: Catalog, node: Json, newcomer?: string): Json {
  if (!machineOf(catalog, node)) return node;
  const taken = namesBeside(node, newcomer ?? "");
  const named = (child: Json) => {
    if (nameOf(child) && child.id !== newcomer) return child;
    const name = freeName(taken, nameOf(child) || typeOf(child).toLowerCase());
    taken.push(name);
    return name === nameOf(child) ? child : setName(child, name);
  };
  return mapItems(node, (value, key) => (key === "children" ? mapItems(value, named) : value));
}

/** Why a node cannot have a name, or "". */
export function nameMistake(catalog: Catalog, { node, parent }: Place, name: string): string {
  if (!machineOf(catalog, parent?.node)) return "";
  if (!name) return "A state needs a name.";
  return namesBeside(parent?.node, node.id).includes(name) ? `There is a state named ${name} already.` : "";
}

/** Changes a node's name, and the transitions that know it by that. A mistaken name changes nothing. */
export function rename(catalog: Catalog, file: Json, id: string, name: string): Json {
  const place = places(file).get(id);
  if (!place || nameOf(place.node) === name || nameMistake(catalog, place, name)) return file;
  const [old, parent] = [nameOf(place.node), place.parent?.node];
  const renamed = update(file, id, (node) => setName(node, name));
  const param = machineOf(catalog, parent);
  const list = param && paramOf(parent, param.name);
  if (!parent || !old || namesBeside(parent, id).includes(old)) return renamed;
  const follow = (value: Json, key: string) =>
    ENDS.some((end) => end === key) && stringOf(value) === old ? fromPlain(name) : value;
  const followed = (transitions: Json) => mapItems(transitions, (transition) => mapItems(transition, follow));
  return update(renamed, parent.id, (node) =>
    mapShelf(list ? setParam(node, param.name, followed(list)) : node, (value) => followed(value)),
  );
}

/** The indexes of the transitions that would lead from or to nowhere without a node. */
export function transitionsAt(catalog: Catalog, { node, parent }: Place): number[] {
  const [param, name] = [machineOf(catalog, parent?.node), nameOf(node)];
  if (!param || !name || namesBeside(parent?.node, node.id).includes(name)) return [];
  return elements(paramOf(parent?.node, param.name)).flatMap((transition, index) =>
    ENDS.some((end) => textAt(transition, end) === name) ? index : [],
  );
}

export function removeTransitions(catalog: Catalog, file: Json, place: Place): Json {
  const indexes = transitionsAt(catalog, place);
  return update(file, place.parent?.node.id ?? "", (node) => {
    const name = machineOf(catalog, node)?.name ?? "";
    const list = paramOf(node, name);
    if (!list || indexes.length === 0) return node;
    return setParam(node, name, unlessEmpty(indexes.reduceRight((rest, index) => removeAt(rest, index), list)));
  });
}

/** The states that have become the starting ones of machines which had another. */
export function newStarts(catalog: Catalog, old?: Json, next?: Json): string[] {
  if (!old || !next || old === next) return [];
  return [...places(next).values()].flatMap(({ node }) => {
    const [was] = machineOf(catalog, node) ? childrenOf(places(old).get(node.id)?.node) : [];
    const [start] = childrenOf(node);
    return was && start && was.id !== start.id && nameOf(was) !== nameOf(start) ? nameOf(start) : [];
  });
}

/** The state machine that a node is, or else the nearest that it is in, with the state that holds it. */
export function machineAround(catalog: Catalog, place?: Place) {
  for (let [p, state] = [place, undefined as Json | undefined]; p; [p, state] = [p.parent, p.node]) {
    const param = machineOf(catalog, p.node);
    if (param) return { node: p.node, param, state };
  }
  return undefined;
}

export const removeTransition = (catalog: Catalog, file: Json, machine: string, id: string) =>
  update(file, machine, (node) => {
    const name = machineOf(catalog, node)?.name ?? "";
    const [list, index] = [paramOf(node, name), elements(paramOf(node, name)).findIndex((one) => one.id === id)];
    return list && index >= 0 ? setParam(node, name, unlessEmpty(removeAt(list, index))) : node;
  });
