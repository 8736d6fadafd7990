import { cpSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { family, guard, openEditor } from "./harness";

const withoutIdle = guard.replace(',\n    {"type": "Idle"}', "");
test("a change on disk is followed, unless there are edits, and then the user chooses", async () => {
  const { page, node, button, press, read, write } = await openEditor({ "guard.json": guard });
  write("guard.json", guard.replace("Idle", "Wander"));
  await node("Wander").click();
  await press("Delete");
  const theirs = guard.replace("Idle", "Flee");
  write("guard.json", theirs);
  await press("Control+s");
  await page.getByText("Not saved").waitFor();
  await page.getByRole("alert").getByText("changed on disk").waitFor();
  expect(read("guard.json")).toBe(theirs);

  await button("Load theirs").click();
  await node("Flee").waitFor();
  await press("Control+z");
  write("guard.json", guard);
  await button("Overwrite with mine").click();
  await expect.poll(() => read("guard.json")).toBe(withoutIdle);
});

test("a change on disk is said, and leaves the cursor, the selection and the folds where they were", async () => {
  const { node, field, press, see, save, write, read } = await openEditor({ "guard.json": guard });
  await node("Sequence").last().dblclick();
  await node("TargetWithin").click();
  await field("range").click();
  const theirs = guard.replace('"children": [', '"children": [{"type": "Flee"},').replace('"range": 2', '"range": 25');
  write("guard.json", theirs);
  await see("guard.json changed on disk");
  expect(await node("Chase").count()).toBe(0);
  await press("End", "Backspace");
  await save();
  expect(read("guard.json")).toBe(theirs.replace("25", "2"));
});

test("a file that is deleted stays on show, and what is discarded comes back", async () => {
  const { node, button, press, see, save, read, folder } = await openEditor({
    "guard.json": guard,
    "other.json": guard,
  });
  await node("Idle").click();
  await press("Delete");
  rmSync(join(folder, "guard.json"));
  await see("guard.json was deleted or renamed on disk");
  await button("Discard mine").click();
  await press("Control+z");
  await save();
  expect(read("guard.json")).toBe(withoutIdle);
});

test("a conflict shows in a tree that is not open, and an unreadable file can be overwritten", async () => {
  const { node, button, press, answer, see, write, read } = await openEditor({
    "guard.json": guard,
    "other.json": guard,
  });
  await node("Idle").click();
  await press("Delete");
  await answer("g", "other");
  write("guard.json", Buffer.from(guard.replace("guard", "\xb0\xe6\xba\xf1"), "latin1"));
  await see("guard.json was changed on disk, and cannot be read");
  await button("Overwrite with mine").click();
  await expect.poll(() => read("guard.json")).toBe(withoutIdle);
});

test("a save goes to the folder that has the path now", async () => {
  const { node, press, save, read, folder } = await openEditor({ "guard.json": guard });
  await node("Idle").click();
  await press("Delete");
  renameSync(folder, `${folder}.bak`);
  cpSync(`${folder}.bak`, folder, { recursive: true });
  await save();
  expect(read("guard.json")).toBe(withoutIdle);
});

test("unsaved edits outlast the tab and the server", async () => {
  const { page, node, press, see, save, read, stop, start, url } = await openEditor({ "guard.json": guard });
  await node("Idle").click();
  await press("Delete");
  const asked: string[] = [];
  page.on("dialog", (dialog) => {
    asked.push(dialog.type());
    void dialog.accept();
  });
  await page.reload();
  await see("Your unsaved edits to guard.json are back");
  await stop();
  await see("No connection");
  expect((await start()).url).toBe(url);
  await page.getByText("No connection").waitFor({ state: "detached" });
  await save();
  expect(read("guard.json")).toBe(withoutIdle);
  await page.reload();
  expect(asked).toEqual(["beforeunload"]);
});

test("a save to a suspended server shows at once, and lands when it wakes", async () => {
  const { node, press, see, read, child } = await openEditor({ "guard.json": guard });
  await node("Idle").click();
  child.kill("SIGSTOP");
  await press("Delete", "Control+s");
  await see("Saving…");
  child.kill("SIGCONT");
  await expect.poll(() => read("guard.json")).toBe(withoutIdle);
});

test("a name that cannot be saved is refused", async () => {
  const { page, field, press } = await openEditor({
    "dog.json": guard,
    "caf\u00e9.json": guard,
    "catalog.json": '{"format": 1, "nodes": []}',
  });
  await press("n");
  for (const name of [
    "catalog",
    "dog.json/x",
    "x".repeat(300),
    "node_modules/x",
    "../x",
    "DOG",
    "x.test",
    "cafe\u0301",
  ]) {
    await field("Name").fill(name);
    await press("Enter");
    await page.getByRole("dialog").locator(".complaint").waitFor();
  }
});

test("a kind of a tree is made, and given a default", async () => {
  const { button, field, press, save, see, parsed } = await openEditor(family);
  await press("n");
  await field("Name").fill("quick");
  await field("Kind of").selectOption("fight");
  await button("Create").click();
  await field("pace").fill("3");
  await see("No problems");
  await save();
  expect(parsed("quick.json")).toEqual({ format: 1, name: "quick", kindOf: "fight", defaults: { pace: 3 } });
});

test("a file that is not JSON shows its error, and is left alone until it is mended", async () => {
  const broken = guard.replace('"Idle"}', '"Idle"},');
  const { page, node, button, field, press, save, read } = await openEditor({ "guard.json": broken });
  await page.getByText("JSON allows no trailing comma").waitFor();
  await button("Rename the file…").waitFor();
  await press("a", "Delete", "Control+s");
  expect(await button("Save").isDisabled()).toBe(true);
  expect(read("guard.json")).toBe(broken);
  await field("JSON").fill(guard);
  await button("Show the JSON").click();
  await node("Idle").waitFor();
  await save();
  expect(read("guard.json")).toBe(guard);
});

test("the app works under a path prefix", async () => {
  const { page, url, node } = await openEditor({ "guard.json": guard });
  const { origin, hash } = new URL(url);
  await page.route("**/*", async (route) => {
    const address = route.request().url();
    if (!address.startsWith(`${origin}/tools/ai/`)) return route.abort();
    await route.continue({ url: address.replace("tools/ai/", "") });
  });
  await page.goto(`${origin}/tools/ai/${hash}`);
  await node("Idle").waitFor();
});
