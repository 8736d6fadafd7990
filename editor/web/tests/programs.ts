// Runs the real programs on temporary folders.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, inject, onTestFinished } from "vitest";

export const scenes = join(import.meta.dirname, "../../../demo/scenes");
export const scratch = inject("scratch");

export const demoCatalog = join(scenes, "catalog.json");
export const demoTree = (name: string) => readFileSync(join(scenes, "trees", `${name}.json`), "utf8");
export const guard = demoTree("guard");
export const treeOf = (root: unknown, variables?: unknown) => JSON.stringify({ format: 1, variables, root });
export const leaves = (...types: string[]) => types.map((type) => ({ type }));

/** A tree with a caller, a kind and a test. */
export const family = {
  "fight.json": treeOf({ type: "Chase", params: { pace: { var: "pace" } } }, { pace: { type: "number", default: 1 } }),
  "main.json": treeOf({ type: "Subtree", params: { tree: "fight", variables: { pace: 2 } } }),
  "slow.json": JSON.stringify({ format: 1, kindOf: "fight", defaults: { pace: 0.5 } }),
  "fight.test.json": JSON.stringify({
    Chase: "R*",
    "@frames": { 0: { set: { pace: 3 }, expect: { running: ["Chase"] } } },
  }),
};

export function seeded(seed: number) {
  let state = seed;
  const below = (n: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * n);
  };
  return { below, one: <T>(list: readonly T[]) => list[below(list.length)] };
}

/** Starts a program, and waits for the address that it prints. */
export async function serve(program: string, args: string[], cwd = scratch) {
  const env = { ...process.env, HOME: scratch, XDG_CACHE_HOME: scratch }; // where the token is kept
  const child = spawn(join(scratch, program), args, { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const stop = async () => {
    child.kill("SIGINT");
    expect((await once(child, "exit"))[0]).toBe(0);
  };
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return { url, child, stop };
  }
  throw new Error(`${program} printed no address`);
}

export function folderWith(files: Record<string, string>, copied?: string) {
  const folder = mkdtempSync(join(scratch, "trees-"));
  if (copied) cpSync(copied, folder, { recursive: true });
  const write = (name: string, text: string | Buffer) => writeFileSync(join(folder, name), text);
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  for (const [name, text] of Object.entries(files)) write(name, text);
  return { folder, write, read, parsed: (name: string) => JSON.parse(read(name)) };
}
