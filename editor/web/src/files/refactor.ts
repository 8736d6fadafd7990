// Changes that reach into the files that use the current one. Each throws what the user should be told.

import { mapHistory } from "../model/history";
import { fromPlain, type Json, set } from "../model/json";
import { nameOf } from "../model/nodes";
import { read } from "../model/source";
import { baseOf, folderOf, reach, redirect, renameGiven, shortNameOf } from "../model/uses";
import { renameVariable } from "../model/variables";
import { listOf } from "../words";
import * as disk from "./disk";
import { changed, type Draft, jsonOf } from "./draft";
import type { Workspace } from "./workspace";

/** Renames a variable, also where callers pass it and kinds give it a default. Returns the other files that changed. */
export async function renameVariableEverywhere(workspace: Workspace, file: string, from: string, to: string) {
  const users = reach(file, workspace.users);
  if (users.some((user) => !workspace.state.drafts.has(user))) await workspace.load(...users);
  const kindsOf = (base: string) =>
    users.filter((user) => baseOf(user, jsonOf(workspace.state.drafts.get(user))) === base);
  const owners = [file, ...reach(file, kindsOf)];
  const { catalog } = workspace;
  return workspace
    .editAll([file, ...users], (json, name) =>
      name === file ? renameVariable(catalog, json, from, to) : renameGiven(catalog, name, json, owners, from, to),
    )
    .filter((name) => name !== file);
}

/** Changes a file on disk and all through its history, so that its unsaved edits stay unsaved. */
async function rewrite(workspace: Workspace, draft: Draft, file: string, change: (json: Json) => Json) {
  const { text } = changed(read(draft.base.text), change);
  const moves = file !== draft.file;
  const stays = disk.isAbsent(draft.base) || (!moves && text === draft.base.text);
  const base = stays ? draft.base : await disk.save({ file, text, version: moves ? "" : draft.base.version });
  const now = workspace.state.drafts.get(draft.file) ?? draft;
  const history = mapHistory(now.history, (step) => ({ ...step, source: changed(step.source, change) }));
  workspace.put(file, { ...now, file, base, history });
}

async function settled(workspace: Workspace, file: string): Promise<Draft> {
  await workspace.refresh(file);
  const draft = workspace.state.drafts.get(file);
  if (!draft || draft.conflict) throw new Error(`${file} has changed on disk. Settle that first.`);
  if (!jsonOf(draft)) throw new Error(`${file} cannot be read as a tree. Mend it first.`);
  return draft;
}

/** The new file comes first and the old goes last, so the folder loads at every point on the way. */
export const renameTree = (workspace: Workspace, from: string, to: string) =>
  workspace.inTurn(async () => {
    await disk.requireVacant(to);
    await workspace.relist();
    const users = workspace.users(from);
    const tied = [...users, ...workspace.uses(from)];
    if (folderOf(from) !== folderOf(to) && tied.length > 0)
      throw new Error(`It must stay in the folder of ${listOf(tied)}.`);
    const draft = await settled(workspace, from);
    const callers: Draft[] = [];
    for (const user of users) callers.push(await settled(workspace, user));

    await rewrite(workspace, draft, to, (json) =>
      nameOf(json) === shortNameOf(from) ? set(json, "name", fromPlain(shortNameOf(to))) : json,
    );
    for (const caller of callers) {
      await rewrite(workspace, caller, caller.file, (json) => redirect(workspace.catalog, caller.file, json, from, to));
    }
    if (draft.base.version) await disk.remove({ file: from, version: draft.base.version });
    workspace.set({ current: to });
    workspace.put(from, undefined);
    await workspace.relist();
    workspace.notify(`Renamed ${from} to ${to}${users.length > 0 ? `, also in ${listOf(users)}` : ""}.`);
  });

export const deleteTree = (workspace: Workspace, file: string) =>
  workspace.inTurn(async () => {
    await workspace.relist();
    const [draft, users] = [workspace.state.drafts.get(file), workspace.users(file)];
    if (users.length > 0) throw new Error(`It is used by ${listOf(users)}. Take it out there first.`);
    if (!draft || draft.base.unreadable) throw new Error("It cannot be read, so it could not be brought back.");
    if (draft.base.version && !disk.isAbsent(draft.conflict)) await disk.remove({ file, version: draft.base.version });
    workspace.set({ discarded: { ...draft, base: disk.ABSENT, conflict: undefined }, current: undefined });
    workspace.put(file, undefined);
    await workspace.relist();
  });
