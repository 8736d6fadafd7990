import type { Problem as Reported } from "../generated/files";
import type { Catalog } from "./catalog";
import { elements, get, isNull, type Json } from "./json";
import { childrenOf, paramOf, places, titleOf } from "./nodes";
import { perChild } from "./tree";
import { baseOf, calleeOf } from "./uses";

export interface Problem extends Reported {
  /** The id of the node to mark. */
  node?: string;
  /** The rest of the pointer, from the node or else from the top of the file. It is absent in a problem of a caller's. */
  path?: string[];
}

/** Ties a problem to a node's id, which unlike a pointer stays right while the tree is edited. */
export function locate(
  catalog: Catalog,
  problem: Reported,
  file: string,
  json: Json | undefined,
  below: (file: string) => readonly string[],
): Problem[] {
  if (problem.file && problem.file !== file) {
    const leadsThere = (used?: string) => !!used && (used === problem.file || below(used).includes(problem.file));
    if (leadsThere(baseOf(file, json))) return [{ ...problem, path: ["kindOf"] }];
    const calls = [...(json ? places(json).values() : [])].filter(({ node }) =>
      leadsThere(calleeOf(catalog, file, node)),
    );
    return calls.length > 0
      ? calls.map(({ node }) => ({ ...problem, node: node.id, path: ["params", "tree"] }))
      : [problem];
  }
  let path = problem.pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  let node: Json | undefined;
  let next = path[0] === "root" ? get(json, "root") : undefined;
  while (next) {
    path = path.slice(node ? 2 : 1);
    node = next;
    next = path[0] === "children" ? childrenOf(node)[Number(path[1])] : undefined;
  }
  return [{ ...problem, file, node: node?.id, path }];
}

export const warning = (file: string, message: string): Problem => ({
  file,
  line: 0,
  column: 0,
  pointer: "",
  warning: true,
  message,
  path: [],
});

/** The loader takes null in a per-child list for zero, but the editor writes it for a value that is still to be given. */
export function missingEntries(catalog: Catalog, file: string, json?: Json): Problem[] {
  return [...(json ? places(json).values() : [])].flatMap(({ node }) =>
    perChild(catalog, node).flatMap(({ name }) =>
      elements(paramOf(node, name)).flatMap((entry, index) => {
        if (!isNull(entry)) return [];
        const message = `${index + 1}. ${titleOf(childrenOf(node)[index])} has no entry in "${name}" yet, which counts as 0`;
        return { ...warning(file, message), node: node.id, path: ["params", name, `${index}`] };
      }),
    ),
  );
}
