import { useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { flushSync } from "react-dom";
import type { Project } from "../api";
import type { CanvasHandle } from "../canvas/TreeCanvas";
import { type Catalog, indexCatalog } from "../model/catalog";
import { places } from "../model/tree";
import { type Editing, EditingContext, type Popup, type Tab } from "./context";
import "./edit.css";
import { Inspector } from "./Inspector";
import { Popups } from "./Popups";
import { Banners, Notice, ProblemList } from "./Reports";
import { Sidebar } from "./Sidebar";
import { Stage } from "./Stage";
import { Toolbar } from "./Toolbar";
import { useKeys } from "./useKeys";
import { filesOf, isDirty, sourceOf, Workspace } from "./workspace";

const POLL_INTERVAL = 1500;

/** Keeps a workspace in step with the folder and the address bar. */
function useWorkspace(catalog: Catalog) {
  const [workspace] = useState(() => new Workspace(catalog));
  const state = useSyncExternalStore(workspace.subscribe, () => workspace.state);

  useEffect(() => {
    void workspace.poll();
    const timer = setInterval(() => document.hidden || workspace.poll(), POLL_INTERVAL);
    const warn = (event: Event) => [...workspace.state.drafts.values()].some(isDirty) && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => {
      clearInterval(timer);
      removeEventListener("beforeunload", warn);
    };
  }, [workspace]);

  const file = workspace.draft?.file;
  useEffect(() => {
    const url = new URL(location.href);
    if (file) {
      url.searchParams.set("tree", file);
      history.replaceState(null, "", url);
      document.title = `${file} · Thicket`;
    } else if (state.listed) {
      const files = filesOf(workspace.state);
      const first = files.find((name) => name === url.searchParams.get("tree")) ?? files[0];
      if (first) void workspace.open(first);
    }
  }, [workspace, file, state.listed]);

  return { workspace, state };
}

export function EditView({ project, active }: { project: Project; active: boolean }) {
  const catalog = useMemo(() => indexCatalog(project.catalog), [project]);
  const { workspace, state } = useWorkspace(catalog);
  const canvas = useRef<CanvasHandle>(null);
  const [popup, show] = useState<Popup>();
  const [tab, setTab] = useState<Tab>("node");
  const [asText, setAsText] = useState(false);

  const { draft } = workspace;
  const json = draft && sourceOf(draft).json;
  const editing: Editing = {
    workspace,
    state,
    catalog,
    draft,
    json,
    canvas,
    show,
    valueTypes: Object.keys(project.catalog.types),
    place: json && places(json).get(draft.history.present.selected ?? ""),
    toggleText: () => setAsText(!asText),
    focusTab(next) {
      flushSync(() => setTab(next));
      document.querySelector<HTMLElement>(".form .control :is(input, select), .form .first")?.focus();
    },
  };
  useKeys(editing, active && !popup);

  return (
    <EditingContext value={editing}>
      <Sidebar />
      <section className="stage">
        <Toolbar asText={asText} />
        <Banners />
        <Stage asText={asText} keepText={() => setAsText(true)} onPick={() => setTab("node")} />
        <ProblemList />
        <Notice />
      </section>
      <Inspector tab={tab} setTab={setTab} />
      {popup && <Popups popup={popup} />}
    </EditingContext>
  );
}
