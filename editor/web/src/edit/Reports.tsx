import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import { useEffect, useState } from "react";
import { flushSync } from "react-dom";
import { distinct, toneOf } from "../forms/Field";
import type { Version } from "../generated/live";
import { places, titleOf } from "../model/nodes";
import type { Problem } from "../model/problems";
import { reach } from "../model/uses";
import { plural } from "../words";
import { useEditing } from "./context";

export function ProblemList({ versions }: { versions: readonly Version[] }) {
  const { draft, json, workspace, focusTree, open, code, view, showText } = useEditing();
  const problems = distinct(draft?.problems ?? []);
  const nodes = json && places(json);
  const where = ({ file, node, line, column }: Problem) =>
    (file === draft?.file && titleOf(nodes?.get(node ?? "")?.node)) || (line ? `${file}:${line}:${column}` : file);
  const visit = ({ file, node, path, line, column }: Problem) => {
    if (file !== draft?.file) return open(file);
    workspace.select(node);
    workspace.set({ tab: node ? "node" : path?.[0] === "variables" ? "variables" : "tree" });
    focusTree();
    // No form has the format's number.
    if (path?.[0] === "format") flushSync(() => showText(true));
    if (line) code.current?.goTo(line, column);
  };
  const affected = draft ? [draft.file, ...reach(draft.file, workspace.users)] : [];
  const running = versions.filter((version) => affected.includes(version.file));
  const behind = running.some((version) => version.running !== version.saved);
  return (
    <footer className="problems">
      {problems.length > 0 && (
        <div className="scroll">
          {problems.map(([key, problem]) => (
            <button
              type="button"
              className="row"
              key={key}
              data-tone={toneOf([problem])}
              onClick={() => visit(problem)}
            >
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
        {problems.length > 0 && plural(problems.length, "problem")}
        {running.length > 0 && (
          <output className="lamp clip" data-tone={behind ? "warning" : "success"}>
            {behind ? "The game runs an older version" : "The game runs the saved version"}
          </output>
        )}
        <span>{nodes && view !== "kind" && plural(nodes.size, "node")}</span>
      </p>
    </footer>
  );
}

export function Notice() {
  const { notice } = useEditing().state;
  const [expired, setExpired] = useState<typeof notice>();
  useEffect(() => {
    const timer = setTimeout(() => setExpired(notice), notice?.tone ? 8000 : 3000);
    return () => clearTimeout(timer);
  }, [notice]);
  if (!notice || notice === expired) return null;
  return (
    <output className="notice" data-tone={notice.tone}>
      {notice.tone ? <CircleAlert /> : <Info />} {notice.text}
    </output>
  );
}
