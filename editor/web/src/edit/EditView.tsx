import { type Ref, useEffect, useImperativeHandle, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Project } from "../api";
import type { CanvasHandle } from "../canvas/TreeCanvas";
import { jsonOf } from "../files/doc";
import type { Draft } from "../files/document";
import { type Stretch, testOf } from "../files/newTests";
import type { Relations } from "../files/relations";
import { useWorkspace } from "../files/useWorkspace";
import { focusIn } from "../forms/List";
import type { Version } from "../generated/live";
import { indexCatalog } from "../model/catalog";
import { get, isNull } from "../model/json";
import { places } from "../model/nodes";
import type { CodeHandle } from "../ui/CodeEditor";
import { Banners } from "./Banners";
import { type Editing, EditingContext, type Popup } from "./context";
import "./edit.css";
import { Inspector } from "./Inspector";
import { Popups } from "./Popups";
import { Notice, ProblemList } from "./Reports";
import { Sidebar } from "./Sidebar";
import { Stage } from "./Stage";
import { StatesDock } from "./StatesDock";
import { Toolbar } from "./Toolbar";
import { useKeys } from "./useKeys";

function viewOf(files: Relations, draft: Draft | undefined, asText: boolean): Editing["view"] {
  if (!draft || draft.doc.unreadable || draft.doc.absent) return "none";
  if (asText || !jsonOf(draft.doc)) return "text";
  if (files.isTest(draft.file)) return "test";
  return isNull(get(jsonOf(draft.doc), "kindOf")) ? "tree" : "kind";
}

export interface EditHandle {
  /** Makes a test of part of a timeline, and opens it. */
  testOf(stretch: Stretch): Promise<void>;
}

interface Props {
  project: Project;
  active: boolean;
  /** What a game runs, if one is connected. */
  versions: readonly Version[];
  /** The server has come back, and may be another. */
  onReconnect(): void;
  ref: Ref<EditHandle>;
}

export function EditView({ project, active, versions, onReconnect, ref }: Props) {
  const catalog = useMemo(() => indexCatalog(project.catalog), [project]);
  const { workspace, state } = useWorkspace(project.id, catalog);
  const [surface, inspector] = [useRef<HTMLDivElement>(null), useRef<HTMLElement>(null)];
  const [canvas, code] = [useRef<CanvasHandle>(null), useRef<CodeHandle>(null)];
  const [popup, show] = useState<Popup>();
  const [asText, showText] = useState(false);

  const { draft, files, look } = workspace;
  const json = jsonOf(draft?.doc);
  useImperativeHandle(ref, () => ({ testOf: (stretch) => testOf(workspace, stretch) }));
  const focusTree = () => surface.current?.focus();
  const editing: Editing = {
    ...{ workspace, state, catalog, files, draft, look, json, canvas, code, show, showText, focusTree },
    valueTypes: Object.keys(project.catalog.types),
    components: project.catalog.components ?? {},
    place: json && places(json).get(look.node ?? ""),
    report: state.report?.file === state.current ? state.report : undefined,
    view: viewOf(files, draft, asText),
    open(file) {
      focusTree();
      workspace.open(file);
    },
    focusTab(tab, selector) {
      flushSync(() => workspace.set({ tab }));
      const part = selector ? inspector.current?.querySelector(selector) : inspector.current;
      part?.scrollIntoView({ block: "nearest" });
      inspector.current?.querySelector<HTMLElement>(".first")?.focus();
      focusIn(part);
    },
  };
  useKeys(editing, active);
  useEffect(() => {
    if (active) surface.current?.focus();
  }, [active, surface]);
  const { offline } = state;
  useEffect(() => (offline ? onReconnect : undefined), [offline, onReconnect]);

  return (
    <EditingContext value={editing}>
      <Sidebar />
      <section className="stage">
        <Toolbar />
        <Banners versions={versions} />
        <div className="surface" ref={surface} tabIndex={-1}>
          <Stage />
        </div>
        <StatesDock />
        <ProblemList versions={versions} />
        <Notice />
      </section>
      <Inspector ref={inspector} />
      {popup && <Popups popup={popup} />}
    </EditingContext>
  );
}
