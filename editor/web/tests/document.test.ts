// Two tabs and someone else work at random on one folder, through the real server and without a browser.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expect, inject, onTestFinished, test, vi } from "vitest";
import { api, type Project } from "../src/api";
import { listEarlier, readEarlier } from "../src/files/disk";
import { unsaved } from "../src/files/document";
import { deleteFile, renameFile, renameVariableEverywhere } from "../src/files/refactor";
import { Stash } from "../src/files/stash";
import { Workspace } from "../src/files/workspace";
import { indexCatalog } from "../src/model/catalog";
import { fromPlain, set } from "../src/model/json";
import { variablesOf } from "../src/model/variables";
import { family, folderWith, seeded, serve } from "./programs";

function memory() {
  const items = new Map<string, string>();
  const storage = {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, text: string) => void items.set(key, text),
    removeItem: (key: string) => void items.delete(key),
  };
  return storage as Storage;
}

const textsOf = ({ state: { document } }: Workspace) =>
  unsaved(document)
    .map(({ file, doc }) => [file, doc.text])
    .sort();

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  "with seed %i no edit is lost, and undoing all gives the first bytes",
  async (seed) => {
    const { folder, write } = folderWith(family);
    write("fight.json", Buffer.from(`\ufeff${family["fight.json"]}\r\n`, "utf16le"));
    chmodSync(join(folder, "fight.json"), 0o640);
    const { url } = await serve("thicket", ["edit", folder]);
    const [real, shared, { below, one }] = [fetch, memory(), seeded(seed)];
    vi.stubGlobal("location", new URL(url));
    vi.stubGlobal("localStorage", memory());
    vi.stubGlobal("fetch", (path: string, init: RequestInit) => real(new URL(path, url), init));
    vi.spyOn(Workspace.prototype, "checkSoon").mockImplementation(() => {});
    onTestFinished(() => void vi.unstubAllGlobals());
    const catalog = indexCatalog((await api<Project>("project")).catalog);
    const bytes = () => new Map(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file), "latin1")]));
    const decoded = (raw = "") => (raw.startsWith("\xff") ? Buffer.from(raw, "latin1").toString("utf16le", 2) : raw);
    const [first, replaced] = [bytes(), new Set<string>()];

    const load = async (own: Storage) => {
      const stash = new Stash("p", shared, own);
      const workspace = new Workspace(catalog, stash.resume());
      workspace.subscribe(() => stash.keep(workspace.state.document));
      await workspace.poll();
      return { own, workspace };
    };
    const describe = (words: string) => (json: Parameters<typeof set>[0]) => set(json, "description", fromPlain(words));
    const tabs = [await load(memory()), await load(memory())];
    for (const { workspace } of tabs) {
      workspace.apply((plan) => {
        for (const file of first.keys())
          plan.change(file, (json) => set(json, plan.isTest(file) ? "frames" : "description", fromPlain("R*")));
      });
    }

    const save = async (workspace: Workspace) => {
      const [before, drafts] = [bytes(), unsaved(workspace.state.document)];
      await workspace.save();
      const after = bytes();
      if (unsaved(workspace.state.document).some(({ conflict }) => conflict)) return expect(after).toEqual(before);
      for (const { file, doc, base } of drafts) {
        expect(after.has(file) && decoded(after.get(file)), workspace.state.notice?.text).toBe(!doc.absent && doc.text);
        if (before.get(file) === after.get(file)) continue;
        expect(decoded(before.get(file)), "it replaced what it had not seen").toBe(base.text);
        if (!base.absent) replaced.add(base.text);
      }
      const trees = [...after.keys()].filter((file) => !file.includes(".test"));
      if (drafts.length === 0 || trees.length === 0) return;
      const { status, stderr } = spawnSync(join(inject("scratch"), "thicket"), ["check", ...trees], { cwd: folder });
      const said = workspace.state.notice?.text ?? "";
      if (!isDeepStrictEqual(before, after))
        expect(status === 0, `${said} ${stderr}`).toBe(!said.includes("cannot load"));
    };
    const settle = (workspace: Workspace, mine: () => boolean) => {
      for (const { file, conflict } of workspace.state.document.drafts.values()) {
        if (conflict) workspace[mine() ? "overrule" : "revert"](file);
      }
    };

    for (let turn = 0; turn < 120; turn++) {
      const index = below(2);
      const { workspace, own } = tabs[index] as (typeof tabs)[number];
      const [file, edits, fresh] = [one(workspace.files.trees), textsOf(workspace), `n${turn}`];
      const keepsEdits = (after: Workspace) => {
        for (const [name = "", text] of edits) expect(after.files.doc(name).text, `turn ${turn}`).toBe(text);
      };
      if (file && below(3) === 0) workspace.open(file);
      await one<() => unknown>([
        () => file && workspace.apply((plan) => plan.change(file, describe(fresh))),
        () => file && workspace.apply((plan) => renameFile(plan, file, `${fresh}.json`)),
        () => file && below(3) === 0 && workspace.apply((plan) => deleteFile(plan, file)),
        () => {
          const [variable] = variablesOf(workspace.files.json(file ?? ""));
          if (file && variable) workspace.apply((plan) => renameVariableEverywhere(plan, file, variable.key, fresh));
        },
        () => workspace.state.document.past.length > 1 && workspace.undo(),
        workspace.redo,
        () => save(workspace).then(() => keepsEdits(workspace)),
        () => workspace.poll().then(() => keepsEdits(workspace)),
        () => settle(workspace, () => below(2) === 0),
        async () => {
          tabs[index] = await load(own);
          keepsEdits(tabs[index].workspace);
        },
        () => {
          const theirs = one([...bytes().keys()].filter((name) => !name.includes(".test")));
          if (theirs && below(5) === 0) rmSync(join(folder, theirs));
          else if (theirs)
            write(theirs, JSON.stringify({ ...JSON.parse(decoded(bytes().get(theirs))), description: fresh }));
        },
      ])?.();
    }

    for (const { workspace } of tabs)
      await workspace
        .poll()
        .then(() => settle(workspace, () => true))
        .then(() => save(workspace));
    const kept = await Promise.all((await listEarlier()).map(async (version) => (await readEarlier(version)).text));
    expect(replaced.size).toBeGreaterThan(0);
    expect(kept).toEqual(expect.arrayContaining([...replaced]));

    const { workspace } = await load((tabs[seed % 2] as (typeof tabs)[number]).own);
    while (workspace.state.document.past.length > 0) workspace.undo();
    settle(workspace, () => true);
    const gone = !existsSync(join(folder, "fight.json"));
    await save(workspace);
    for (const [file, raw] of first) expect(bytes().get(file), file).toBe(raw);
    if (gone) expect(statSync(join(folder, "fight.json")).mode & 0o777).toBe(0o640);
  },
);
