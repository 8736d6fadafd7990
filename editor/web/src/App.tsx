import { Bug, PencilRuler } from "lucide-react";
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { api, needsToken, type Project } from "./api";
import { DebugView } from "./debug/DebugView";
import { GameBar } from "./debug/GameBar";
import { Link } from "./debug/link";
import { usePolled } from "./debug/polling";
import { type EditHandle, EditView } from "./edit/EditView";
import type { Stretch } from "./files/newTests";
import type { Version } from "./generated/live";
import { TokenForm } from "./TokenForm";

const NO_VERSIONS: Version[] = [];

/** What the server says of itself. It is asked again whenever it may be another: a restarted game may have new node types. */
function useProject() {
  const [project, setProject] = useState<Project>();
  const [error, setError] = useState<Error>();
  const reload = useCallback(() => {
    api<Project>("project").then(
      (next) => setProject((old) => (JSON.stringify(old) === JSON.stringify(next) ? old : next)),
      setError,
    );
  }, []);
  useEffect(() => {
    const ended = new AbortController();
    reload();
    for (const event of ["focus", "hashchange"]) addEventListener(event, reload, { signal: ended.signal });
    return () => ended.abort();
  }, [reload]);
  return { project, error, reload };
}

export function App() {
  const { project, error, reload } = useProject();
  const [mode, setMode] = useState(new URLSearchParams(location.search).get("mode"));
  const editor = useRef<EditHandle>(null);
  const live = project?.live;
  const link = useMemo(() => (live ? new Link() : undefined), [live]);
  useEffect(() => link?.start(reload), [link, reload]);
  const { answer, stale } = usePolled("versions", link && {}, 500);
  const versions = (!stale && answer) || NO_VERSIONS;

  if (!project) return needsToken(error) ? <TokenForm refusal={error} /> : <p className="empty">{error?.message}</p>;
  const debugging = mode === "debug" || !project.folder;
  const choose = (next: string) => {
    const url = new URL(location.href);
    url.searchParams.set("mode", next);
    history.replaceState(null, "", url);
    setMode(next);
  };
  const makeTest = async (stretch: Stretch) => {
    if (!editor.current) throw new Error("the editor has no folder of trees to put it in");
    await editor.current.testOf(stretch);
    choose("edit");
  };
  const showReport = () => {
    flushSync(() => choose("debug"));
    document.getElementById("report")?.scrollIntoView();
  };
  return (
    <>
      <header className="topbar">
        <img src="icon.svg" alt="" width={22} height={22} />
        <strong>Thicket</strong>
        {project.folder && (
          <nav className="segmented">
            <button type="button" aria-pressed={!debugging} onClick={() => choose("edit")}>
              <PencilRuler /> Edit
            </button>
            <button type="button" aria-pressed={debugging} onClick={() => choose("debug")}>
              <Bug /> Debug
            </button>
          </nav>
        )}
        <span className="muted folder">{project.folder}</span>
        {link && <GameBar link={link} versions={versions} onReport={showReport} />}
      </header>
      {project.folder && (
        <main className="view" hidden={debugging}>
          <EditView
            ref={editor}
            key={project.id}
            project={project}
            active={!debugging}
            versions={versions}
            onReconnect={reload}
          />
        </main>
      )}
      <main className="view" hidden={!debugging}>
        <DebugView catalog={project.catalog} active={debugging} link={link} versions={versions} onTest={makeTest} />
      </main>
    </>
  );
}
