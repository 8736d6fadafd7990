// A state machine is a composite with a list of transitions, which know its children by their names.

import type { Catalog, Param } from "./catalog";
import { elements, fromPlain, type Json, mapItems, removeAt, stringOf, textAt, unlessEmpty } from "./json";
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
  if (!parent || !list || !old || namesBeside(parent, id).includes(old)) return renamed;
  const follow = (value: Json, key: string) =>
    ENDS.some((end) => end === key) && stringOf(value) === old ? fromPlain(name) : value;
  const followed = mapItems(list, (transition) => mapItems(transition, follow));
  return update(renamed, parent.id, (node) => setParam(node, param.name, followed));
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
