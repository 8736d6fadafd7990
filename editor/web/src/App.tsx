import { Bug, PencilRuler } from "lucide-react";
import { useEffect, useState } from "react";
import { api, messageOf, type Project } from "./api";
import { DebugView } from "./debug/DebugView";
import { EditView } from "./edit/EditView";

export function App() {
  const [project, setProject] = useState<Project>();
  const [error, setError] = useState("");
  const [mode, setMode] = useState(new URLSearchParams(location.search).get("mode"));

  useEffect(() => {
    // A restarted game may have new node types.
    const load = () =>
      api<Project>("project").then(
        (next) => setProject((old) => (JSON.stringify(old) === JSON.stringify(next) ? old : next)),
        (failure) => setError(messageOf(failure)),
      );
    const events = ["focus", "hashchange"];
    void load();
    for (const event of events) addEventListener(event, load);
    return () => {
      for (const event of events) removeEventListener(event, load);
    };
  }, []);

  if (!project) return <p className="empty">{error}</p>;
  const debugging = project.live && (mode === "debug" || !project.folder);
  const choose = (next: string) => {
    const url = new URL(location.href);
    url.searchParams.set("mode", next);
    history.replaceState(null, "", url);
    setMode(next);
  };
  return (
    <>
      <header className="topbar">
        <img src="icon.svg" alt="" width={22} height={22} />
        <strong>Thicket</strong>
        <span className="muted">{project.folder}</span>
        {project.live && project.folder && (
          <nav className="segmented">
            <button type="button" aria-pressed={!debugging} onClick={() => choose("edit")}>
              <PencilRuler /> Edit
            </button>
            <button type="button" aria-pressed={debugging} onClick={() => choose("debug")}>
              <Bug /> Debug
            </button>
          </nav>
        )}
      </header>
      {/* The editor stays mounted, to keep unsaved work. The debugger does not, so that the game runs unwatched. */}
      <main className="view" hidden={debugging}>
        {project.folder ? (
          <EditView key={project.id} project={project} active={!debugging} onReconnect={() => {}} />
        ) : (
          <p className="empty">The editor was given no folder of trees.</p>
        )}
      </main>
      {debugging && (
        <main className="view">
          <DebugView project={project} />
        </main>
      )}
    </>
  );
}
