// What the server finds in the folder, tied to the nodes of the file on show.
import type { Finding, Performance } from "../generated/files";
import { eventsOf } from "../model/events";
import { get, type Json } from "../model/json";
import { childrenOf } from "../model/nodes";
import { locate, missingEntries, type Problem, warning } from "../model/problems";
import { calleeOf, reach } from "../model/uses";
import type { Relations } from "./relations";

export interface Report {
  /** The file that was on show. */
  file?: string;
  /** Its problems, and its callers' errors, since an edit here may be the cause. */
  problems: Problem[];
  /** The trees that do not load, and the tests that fail, each with its first error. */
  failing: ReadonlyMap<string, string>;
  /** The ids of the nodes that tests reach, if the file has been run by any. */
  reached?: ReadonlySet<string>;
  /** If the file is a test. */
  performance?: Performance;
}

/** The nodes of a tree and of those that it calls, as the game numbers them. */
export function compiledNodes(files: Relations, tree: string, above: readonly string[] = []) {
  const file = files.lineage(tree).at(-1) ?? tree;
  const visit = (node: Json): { file: string; node: Json }[] => {
    const callee = calleeOf(files.catalog, file, node);
    return [
      { file, node },
      ...(callee ? compiledNodes(files, callee, [...above, file]) : childrenOf(node).flatMap(visit)),
    ];
  };
  const root = get(files.json(file), "root");
  return root && !above.includes(file) ? visit(root) : [];
}

export function reportOf(files: Relations, findings: Finding[], file = ""): Report {
  const [json, callers] = [files.json(file), reach(file, files.users)];
  const errorsOf = ({ problems }: Finding) => problems?.filter((problem) => !problem.warning) ?? [];
  const reported = findings.flatMap((finding) => {
    if (finding.file === file) return finding.problems ?? [];
    return callers.includes(finding.file) ? errorsOf(finding).filter((problem) => problem.file === finding.file) : [];
  });
  const runs = findings.filter(({ reached }) => reached);
  const reached = runs.flatMap((finding) => {
    const nodes = compiledNodes(files, files.treeOf(finding.file) ?? "");
    return finding.reached?.flatMap((index) => nodes[index]?.node.id ?? []) ?? [];
  });
  const spaced = eventsOf(files.catalog, json).filter((name) => name !== name.trim());
  return {
    file,
    problems: [
      ...reported.flatMap((problem) => locate(files.catalog, problem, file, json, (used) => reach(used, files.uses))),
      ...missingEntries(files.catalog, file, json),
      ...spaced.map((name) =>
        warning(file, `the event "${name}" has a space at one end, so "${name.trim()}" is another`),
      ),
    ],
    failing: new Map(
      findings.flatMap((finding) =>
        errorsOf(finding)
          .slice(0, 1)
          .map(({ message }) => [finding.file, message]),
      ),
    ),
    reached: runs.length > 0 ? new Set(reached) : undefined,
  };
}
