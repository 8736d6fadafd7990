import type { PlainNode } from "../canvas/layout";
import type { Catalog } from "./catalog";
import { elements, get, type Json, members, stringOf, textAt } from "./json";
import { childrenOf, paramOf, typeOf } from "./tree";
import { referenceIn } from "./variables";

function brief(value?: Json): string {
  const variable = referenceIn(value);
  if (variable !== undefined) return `$${variable}`;
  if (value?.kind === "array") return `[${elements(value).map(brief).join(", ")}]`;
  if (value?.kind === "object") return typeOf(value) || `(${value.items.map((item) => brief(item.value)).join(", ")})`;
  return stringOf(value) ?? value?.raw ?? "?";
}

function detailOf(node: Json): string {
  const params = members(get(node, "params"));
  const shown = (name: string) => brief(paramOf(node, name));
  if (params.length === 0) return "";
  switch (typeOf(node)) {
    case "Subtree":
      return members(paramOf(node, "variables"))
        .map(({ key, value }) => `${key} ${brief(value)}`)
        .join(", ");
    case "SetVar":
      return `${shown("var")} = ${shown("value")}`;
    case "AddVar":
      return `${shown("var")} += ${shown("value")}`;
    case "CompareVar":
      return `${shown("var")} ${paramOf(node, "op") ? shown("op") : "=="} ${shown("value")}`;
    default:
      return params.map(({ key, value }) => (key === "duration" ? brief(value) : `${key} ${brief(value)}`)).join(", ");
  }
}

/** A node and all below it, as the canvas shows them. */
export function outline(catalog: Catalog, node: Json): PlainNode {
  const name = textAt(node, "name");
  const callee = typeOf(node) === "Subtree" ? stringOf(paramOf(node, "tree")) : undefined;
  return {
    id: node.id,
    type: typeOf(node) || "(no type)",
    category: catalog.get(typeOf(node))?.category ?? "unknown",
    name: name || callee,
    note: textAt(node, "note"),
    detail: (name && callee) || detailOf(node),
    children: childrenOf(node).map((child) => outline(catalog, child)),
  };
}
