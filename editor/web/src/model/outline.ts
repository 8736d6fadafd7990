import type { PlainNode } from "../canvas/layout";
import type { Catalog, NodeType } from "./catalog";
import { elements, fromPlain, get, type Item, isNull, type Json, members, stringOf, textAt } from "./json";
import { childrenOf, paramOf, typeOf } from "./nodes";
import { expressionIn, referenceIn } from "./variables";

/** A value in a few words. */
export function brief(value?: Json): string {
  const variable = referenceIn(value);
  if (variable !== undefined) return `$${variable}`;
  if (value?.kind === "array") return `[${elements(value).map(brief).join(", ")}]`;
  if (isNull(value)) return "?";
  if (value?.kind !== "object") return stringOf(value) || (value?.raw ?? "");
  return expressionIn(value) ?? (typeOf(value) || `(${value.items.map((item) => brief(item.value)).join(", ")})`);
}

/** A node's params, in a line. */
export function detailOf(node: Json, type?: NodeType): string {
  const params = members(type?.calls ? paramOf(node, "variables") : get(node, "params"));
  const described = (name: string) => type?.params?.find((param) => param.name === name);
  const shown = (name: string) => brief(paramOf(node, name) ?? fromPlain(described(name)?.enum?.[0] ?? "?"));
  if (type?.summary && params.length > 0) return type.summary.replace(/{(\w+)}/g, (_, name) => shown(name));
  const onlyTime = (name: string) => type?.params?.length === 1 && described(name)?.type === "duration";
  const phrase = ({ key, value }: Item) => {
    if (described(key)?.form === "group" && value.kind === "array") return `${key}: ${value.items.length}`;
    return onlyTime(key) ? brief(value) : `${key} ${brief(value)}`;
  };
  return params.map(phrase).join(", ");
}

/** A node as the canvas shows it. */
export function cardOf(catalog: Catalog, node: Json): Omit<PlainNode, "children"> {
  const name = textAt(node, "name");
  const type = catalog.get(typeOf(node));
  const callee = type?.calls ? stringOf(paramOf(node, "tree")) : undefined;
  return {
    id: node.id,
    type: typeOf(node) || "(no type)",
    category: type?.category ?? "unknown",
    name: name || callee,
    note: textAt(node, "note"),
    detail: (name && callee) || detailOf(node, type),
  };
}

export const outline = (catalog: Catalog, node: Json): PlainNode => ({
  ...cardOf(catalog, node),
  children: childrenOf(node).map((child) => outline(catalog, child)),
});
