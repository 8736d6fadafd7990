import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import { useEffect, useState } from "react";
import { flushSync } from "react-dom";
import { distinct, toneOf } from "../forms/Field";
import type { Version } from "../generated/live";
import { places, titleOf } from "../model/nodes";
import type { Problem } from "../model/problems";
import { FRAMES } from "../model/script";
import { reach } from "../model/uses";
import { count, fewOf, plural } from "../words";
import { useEditing } from "./context";

export function ProblemList({ versions }: { versions: readonly Version[] }) {
  const { draft, json, files, report, workspace, focusTree, open, code, view, showText } = useEditing();
  const problems = distinct(report?.problems ?? []);
  const elsewhere = [...(report?.failing.keys() ?? [])].filter((file) => file !== draft?.file);
  const [broken, failed] = [elsewhere.filter((file) => !files.isTest(file)), elsewhere.filter(files.isTest)];
  const nodes = json && places(json);
  const where = ({ file, node, line, column }: Problem) =>
    (file === draft?.file && titleOf(nodes?.get(node ?? "")?.node)) || (line ? `${file}:${line}:${column}` : file);
  const visit = ({ file, node, path, line, column }: Problem) => {
    if (file !== draft?.file) return open(file);
    if (view === "test" && path?.[0] === FRAMES && path[1]) {
      workspace.see({ frame: Number(path[1]) || 0 });
      return workspace.set({ tab: "node" });
    }
    workspace.select(node);
    workspace.set({ tab: node ? "node" : path?.[0] === "variables" ? "variables" : "tree" });
    focusTree();
    // No form has the format's number.
    if (path?.[0] === "format") flushSync(() => showText(true));
    if (line) code.current?.goTo(line, column);
  };
  const untested = report?.reached ? [...(nodes?.keys() ?? [])].filter((id) => !report.reached?.has(id)).length : 0;
  const affected = draft ? [draft.file, ...reach(draft.file, files.users)] : [];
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
        {report?.problems.length === 0 && elsewhere.length === 0 && (
          <>
            <CircleCheck /> {view === "test" ? "The test passes" : "No problems"}
          </>
        )}
        {problems.length > 0 && plural(problems.length, "problem")}
        {broken.length > 0 && (
          <button type="button" className="lamp clip" data-tone="error" onClick={() => open(broken[0] ?? "")}>
            A game cannot load {fewOf(broken)}
          </button>
        )}
        {failed.length > 0 && (
          <button
            type="button"
            className="lamp"
            data-tone="error"
            title={fewOf(failed)}
            onClick={() => open(failed[0] ?? "")}
          >
            {plural(failed.length, view === "test" ? "other failing test" : "failing test")}
          </button>
        )}
        {running.length > 0 && (
          <output className="lamp clip" data-tone={behind ? "warning" : "success"}>
            {behind ? "The game runs an older version" : "The game runs the saved version"}
          </output>
        )}
        <span>
          {!!nodes?.size && plural(nodes.size, "node")}
          {untested > 0 && `, ${count(untested)} untested`}
        </span>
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
