import { useEffect, useState } from "react";
import type { Catalog } from "../model/catalog";
import { useStore } from "../store";
import { fewOf } from "../words";
import { type Draft, unsaved } from "./document";
import { Stash } from "./stash";
import { Workspace } from "./workspace";

const POLL_INTERVAL = 1500;
/** How long the open tabs get to answer a roll call. One that is late only has its edits copied. */
const ROLL_CALL = 300;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const welcomeBack = (workspace: Workspace, drafts: Draft[]) =>
  drafts.length > 0 && workspace.notify(`Your unsaved edits to ${fewOf(drafts.map(({ file }) => file))} are back.`);

/** Takes the edits that closed tabs have left. Those that would replace others wait for the user's word. */
async function gatherOrphans(workspace: Workspace, stash: Stash, tabs: BroadcastChannel) {
  const silent = new Set(stash.otherKeys());
  if (silent.size === 0) return;
  tabs.addEventListener("message", ({ data }) => silent.delete(data));
  tabs.postMessage("?");
  await pause(ROLL_CALL);
  const orphans = stash.orphans([...silent]).filter((orphan) => {
    if (unsaved(workspace.state.document).length > 0) return true;
    workspace.adopt(orphan.drafts);
    if (stash.keep(workspace.state.document)) orphan.forget();
    welcomeBack(workspace, orphan.drafts);
    return false;
  });
  workspace.set({ orphans });
}

/** Keeps a workspace in step with the folder, the browser's storage and the address bar. */
export function useWorkspace(project: string, catalog: Catalog) {
  const [stash] = useState(() => new Stash(project, localStorage, sessionStorage));
  const [workspace] = useState(() => new Workspace(catalog, stash.resume()));
  const state = useStore(workspace);

  useEffect(() => {
    workspace.catalog = catalog;
    workspace.checkSoon();
  }, [workspace, catalog]);

  useEffect(() => {
    const [ended, tabs] = [new AbortController(), new BroadcastChannel("thicket-tabs")];
    const { signal } = ended;
    tabs.addEventListener("message", ({ data }) => data === "?" && tabs.postMessage(stash.key));
    addEventListener("storage", ({ key }) => (key ?? stash.key) === stash.key && stash.keep(workspace.state.document), {
      signal,
    });
    addEventListener(
      "beforeunload",
      (event) => unsaved(workspace.state.document).length > 0 && event.preventDefault(),
      { signal },
    );
    welcomeBack(workspace, unsaved(workspace.state.document));
    void (async () => {
      for (let begun = false; !signal.aborted; await pause(POLL_INTERVAL)) {
        if (!document.hidden || !begun) await workspace.poll();
        if (begun || !workspace.state.stamps) continue;
        // Only this once does a tree open by itself. Later, keys meant for another would land in it.
        begun = true;
        await gatherOrphans(workspace, stash, tabs);
        const [{ files }, wanted] = [workspace, new URLSearchParams(location.search).get("tree") ?? ""];
        workspace.open(workspace.state.current ?? (files.doc(wanted).absent ? files.trees[0] : wanted));
      }
    })();
    return () => {
      ended.abort();
      tabs.close();
    };
  }, [workspace, stash]);

  const { document: edits, current } = state;
  useEffect(() => {
    const unkept = !stash.keep(edits);
    if (unkept !== !!workspace.state.unkept) workspace.set({ unkept });
  }, [workspace, stash, edits]);

  useEffect(() => {
    if (!current) return;
    const url = new URL(location.href);
    url.searchParams.set("tree", current);
    history.replaceState(null, "", url);
    document.title = `${current} · Thicket`;
  }, [current]);

  return { workspace, state };
}
