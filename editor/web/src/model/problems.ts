import type { Catalog } from "./catalog";
import { get, type Json, textAt } from "./json";
import { childrenOf, places, typeOf } from "./tree";

/** What the loader reports. */
export interface Reported {
  file: string;
  line: number;
  column: number;
  pointer: string;
  message: string;
  warning: boolean;
}

export interface Problem extends Reported {
  /** The id of the node to mark. */
  node?: string;
  /** The rest of the pointer, from the node or else from the top of the file. */
  path: string[];
}

export const stemOf = (file: string) => file.replace(/\.json$/, "");
export const folderOf = (file: string) => file.slice(0, file.lastIndexOf("/") + 1);

/** The file that a Subtree node in `file` calls. */
export function calleeOf(catalog: Catalog, file: string, node?: Json): string | undefined {
  const name = catalog.get(typeOf(node))?.calls && textAt(get(node, "params"), "tree");
  return name ? `${folderOf(file)}${name}.json` : undefined;
}

/** Ties a problem to a node's id, which unlike a pointer stays right while the tree is edited. */
export function locate(catalog: Catalog, problem: Reported, file: string, json?: Json): Problem {
  if (problem.file && problem.file !== file) {
    const call = json && [...places(json).values()].find(({ node }) => calleeOf(catalog, file, node) === problem.file);
    return { ...problem, node: call?.node.id, path: call ? ["params", "tree"] : [] };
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
  return { ...problem, file, node: node?.id, path };
}

export const under = (problems: readonly Problem[], ...path: string[]) =>
  problems.filter((problem) => path.every((step, i) => problem.path[i] === step));
