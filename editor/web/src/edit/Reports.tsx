import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import { useEffect, useState } from "react";
import { textAt } from "../model/json";
import type { Problem } from "../model/problems";
import { places, typeOf } from "../model/tree";
import { useEditing } from "./context";

const keyOf = (problem: Problem) => `${problem.file}:${problem.line}:${problem.column} ${problem.message}`;
const distinct = (problems: readonly Problem[]) => [...new Map(problems.map((p) => [keyOf(p), p]))];
const toneOf = (problem: Problem) => (problem.warning ? "warning" : "error");

export function Banners() {
  const { draft, json, state, workspace } = useEditing();
  const deleted = draft?.conflict?.version === "";
  return (
    <>
      {state.offline && (
        <div className="banner" role="alert" data-tone="error">
          <CircleAlert />
          <span>No connection: {state.offline.replace(/\.$/, "")}. Your edits stay in this tab.</span>
        </div>
      )}
      {draft?.conflict && (
        <div className="banner" role="alert" data-tone="warning">
          <TriangleAlert />
          <span>
            {draft.file} was {deleted ? "deleted" : "changed"} on disk while you were editing it.
          </span>
          <button type="button" onClick={() => workspace.revert()}>
            {deleted ? "Discard mine" : "Load theirs"}
          </button>
          <button type="button" onClick={() => workspace.save(true)}>
            {deleted ? "Save mine" : "Overwrite with mine"}
          </button>
        </div>
      )}
      {draft && !json && !draft.unreadable && (
        <div className="banner" role="alert" data-tone="error">
          <CircleAlert />
          <span>This text cannot be read as a tree. Mend it here, or in a text editor.</span>
        </div>
      )}
    </>
  );
}

function showLine(line: number) {
  const area = document.querySelector<HTMLTextAreaElement>("textarea.source");
  if (!area) return;
  const lines = area.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  area.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  area.focus();
}

export function ProblemList() {
  const { draft, json, workspace, focusTab, canvas } = useEditing();
  const problems = distinct(draft?.problems ?? []);
  const nodes = json && places(json);
  const where = (problem: Problem) => {
    const node = problem.file === draft?.file && nodes?.get(problem.node ?? "")?.node;
    return (node && (textAt(node, "name") || typeOf(node))) || `${problem.file}:${problem.line}:${problem.column}`;
  };
  const visit = (problem: Problem) => {
    if (problem.file !== draft?.file) return workspace.open(problem.file);
    workspace.select(problem.node);
    focusTab(problem.node ? "node" : problem.path[0] === "variables" ? "variables" : "tree");
    canvas.current?.focus();
    showLine(problem.line);
  };
  return (
    <footer className="problems">
      {problems.length > 0 && (
        <div className="scroll">
          {problems.map(([key, problem]) => (
            <button type="button" className="row" key={key} data-tone={toneOf(problem)} onClick={() => visit(problem)}>
              {problem.warning ? <TriangleAlert /> : <CircleAlert />}
              <b>{where(problem)}</b>
              <span>{problem.message}</span>
            </button>
          ))}
        </div>
      )}
      <p className="summary" data-tone="success">
        {draft?.problems?.length === 0 && (
          <>
            <CircleCheck /> No problems
          </>
        )}
        {problems.length > 0 && `${problems.length} ${problems.length > 1 ? "problems" : "problem"}`}
        <span>{nodes && `${nodes.size.toLocaleString("en")} ${nodes.size === 1 ? "node" : "nodes"}`}</span>
      </p>
    </footer>
  );
}

/** Problems, beside the field that has them. */
export function Complaints({ problems }: { problems: readonly Problem[] }) {
  return distinct(problems).map(([key, problem]) => (
    <p key={key} className="complaint" data-tone={toneOf(problem)}>
      {problem.message}
    </p>
  ));
}

export function Notice() {
  const { notice } = useEditing().state;
  const [expired, setExpired] = useState<typeof notice>();
  useEffect(() => {
    const timer = setTimeout(() => setExpired(notice), notice?.failed ? 6000 : 2000);
    return () => clearTimeout(timer);
  }, [notice]);
  if (!notice || notice === expired) return null;
  return (
    <output className="notice" data-tone={notice.failed ? "error" : "success"}>
      {notice.failed ? <CircleAlert /> : <CircleCheck />} {notice.text}
    </output>
  );
}
