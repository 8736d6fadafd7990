import { useEffect, useState } from "react";
import type { Catalog } from "../model/catalog";
import { useStore } from "../store";
import { listOf } from "../words";
import { isDirty } from "./draft";
import { filesOf } from "./folder";
import { Stash } from "./stash";
import { Workspace } from "./workspace";

const POLL_INTERVAL = 1500;

/** Keeps a workspace in step with the folder, the browser's storage and the address bar. */
export function useWorkspace(project: string, catalog: Catalog) {
  const [stash] = useState(() => new Stash(project));
  const [workspace] = useState(() => new Workspace(catalog, stash.restore()));
  const state = useStore(workspace);

  useEffect(() => {
    workspace.catalog = catalog;
    workspace.checkSoon();
  }, [workspace, catalog]);

  useEffect(() => {
    let stopped = false;
    void (async () => {
      let begun = false;
      while (!stopped) {
        if (!document.hidden || !begun) await workspace.poll();
        // Only this once does a tree open by itself. Later, keys meant for another would land in it.
        if (!begun && workspace.state.listed) {
          begun = true;
          const files = filesOf(workspace.state);
          const first = files.find((file) => file === new URLSearchParams(location.search).get("tree")) ?? files[0];
          if (first) await workspace.open(first);
        }
        await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL));
      }
    })();
    const warn = (event: Event) => [...workspace.state.drafts.values()].some(isDirty) && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => {
      stopped = true;
      removeEventListener("beforeunload", warn);
    };
  }, [workspace]);

  const { drafts, current } = state;
  useEffect(() => {
    const unkept = listOf(stash.keep(drafts));
    if (unkept !== (workspace.state.unkept ?? "")) workspace.set({ unkept });
  }, [workspace, stash, drafts]);

  useEffect(() => {
    if (!current) return;
    const url = new URL(location.href);
    url.searchParams.set("tree", current);
    history.replaceState(null, "", url);
    document.title = `${current} · Thicket`;
  }, [current]);

  return { workspace, state };
}
