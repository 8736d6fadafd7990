import { chmodSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { family, guard, handlesOn, openEditor, treeOf } from "./harness";

test("a variable's and a tree's new names reach callers, kinds and tests, as steps that outlast a reload", async () => {
  const { page, button, field, retype, press, see, save, read, parsed, folder, thicket } = await openEditor(family);
  page.on("dialog", (dialog) => void dialog.accept());
  await press("v");
  await retype(field("Name"), "target");
  await see("has a meaning of its own");
  await retype(field("Name"), "haste");
  await press("Enter");
  await see("Also renamed in main.json, slow.json and fight.test.json");
  await button("Tree").click();
  await button("Rename the file…").click();
  await retype(field("Name"), "brawl");
  await see("This changes main.json, slow.json and fight.test.json too");
  await press("Enter");
  await see("Renamed fight.json to brawl.json");
  await page.reload();
  await see("are back");
  await save();
  await see("No problems");
  expect(readdirSync(folder)).toEqual(["brawl.json", "brawl.test.json", "main.json", "slow.json"]);
  expect(parsed("main.json").root.params).toEqual({ tree: "brawl", variables: { haste: 2 } });
  expect(thicket("test", ".", "--strict")).toContain("1 passed");

  await press("Control+z", "Control+z");
  await save();
  expect(Object.fromEntries(readdirSync(folder).map((file) => [file, read(file)]))).toEqual(family);
});

test("what a step cannot change is said beforehand", async () => {
  const { button, field, retype, press, see, save, parsed, folder } = await openEditor({
    ...family,
    "half.json": '{"format": 1, "kindOf": "fight",',
  });
  await see("A game cannot load half.json");
  await button("Tree").click();
  await button("Delete the file…").click();
  await see("It is used by main.json and slow.json");
  await button("Cancel").click();
  chmodSync(join(folder, "main.json"), 0o444);
  await button("Rename the file…").click();
  await retype(field("Name"), "brawl");
  await see("Not JSON, so left with the name fight: half.json");
  await see("Read-only, but would have to change: main.json");
  chmodSync(join(folder, "main.json"), 0o644);
  await button("Cancel").click();
  await button("Variables").click();
  await button("Delete the variable").click();
  await see("The tree will not load until you change them");
  await button("Delete").last().click();
  await press("Control+s");
  await see("but a game cannot load");
  await save();
  expect(parsed("slow.json")).toEqual({ format: 1, kindOf: "fight" });
});

test("a deleted file and its test come back after a restart, and a conflict shows its difference", async () => {
  const files = { "guard.json": guard, "guard.test.json": '{"@frames": {}}' };
  const { page, node, button, region, press, see, save, read, write, folder, stop, start } = await openEditor(files);
  await button("Tree").click();
  await button("Delete the file…").click();
  await button("Delete").last().click();
  await save();
  expect(existsSync(join(folder, "guard.test.json"))).toBe(false);
  await stop();
  await start();
  await page.evaluate(() =>
    localStorage.removeItem(Object.values(sessionStorage).find((key) => key.includes("draft"))),
  );
  await page.reload();
  await button("Earlier versions").click();
  await page.getByRole("dialog").getByText("guard.json", { exact: true }).click();
  await button("Bring it back").click();
  await save();
  expect(read("guard.json")).toBe(guard);

  await node("Idle").click();
  await press("Delete");
  write("guard.json", guard.replace("Chase", "Flee"));
  await button("Compare").click();
  await region("Difference").getByText("Flee").waitFor();
  await page.getByRole("dialog").getByText("Overwrite with mine").click();
  await see("Saved guard.json");
  await press("Control+z");
  await node("Flee").waitFor();
});

test("each tab keeps its own edits, and a closed tab's are offered", async () => {
  const first = await openEditor({ "guard.json": guard });
  const context = first.page.context();
  context.on("dialog", (dialog) => void dialog.accept());
  await first.node("Idle").click();
  await first.press("Delete");
  const second = handlesOn(await context.newPage());
  await second.page.goto(first.url);
  await second.node("Idle").waitFor();
  await second.node("Chase").click();
  await second.press("Delete");
  await first.page.bringToFront();
  await first.page.reload();
  await first.node("Chase").waitFor();
  expect(await first.node("Idle").count()).toBe(0);
  await second.page.close();
  await first.page.reload();
  await first.button("Bring them back").click();
  await first.node("Idle").waitFor();
  await first.press("Control+z");
  await first.node("Chase").waitFor();
});

const machine = treeOf({
  type: "States",
  params: {
    transitions: [
      { from: "calm", to: "angry", when: { expr: "1 > 2" } },
      { from: "angry", to: "calm", when: true },
      { to: "angry", event: "hit" },
    ],
  },
  children: [
    { type: "Sequence", name: "calm", children: [{ type: "Idle" }] },
    { type: "Chase", name: "angry" },
  ],
});
const script = JSON.stringify({
  Idle: "R*",
  angry: "R*",
  "@frames": { 1: { signal: ["hit"], expect: { running: ["angry"] } } },
});

test("an edit in a state machine lands on what was pointed at, and tests follow", async () => {
  const editor = await openEditor({ "boss.json": machine, "boss.test.json": script });
  const { page, node, button, field, region, retype, type, press, see, save, parsed, thicket } = editor;
  const transitions = async () => {
    await save();
    return parsed("boss.json").root.params.transitions;
  };
  await node("Idle").click();
  const box = await button("State calm").boundingBox();
  await page.mouse.move((box?.x ?? 0) + 40, (box?.y ?? 0) + 10);
  await page.mouse.down();
  await page.mouse.move((box?.x ?? 0) + 48, (box?.y ?? 0) + 10);
  await page.mouse.up();
  expect(await button("Undo").isEnabled()).toBe(false);

  await node("States").click();
  await button("Move transitions 1 down").click();
  await button("Compute transitions 1 when").click();
  await press("Control+a");
  await type("now > 9s && tar");
  await press("Enter");
  expect((await transitions()).map(({ when }: { when?: object }) => when)).toEqual([
    { expr: "now > 9s && tar" },
    { expr: "1 > 2" },
    undefined,
  ]);
  await region("States")
    .getByRole("button", { name: /^Transition 1/ })
    .click();
  await button("Delete").click();
  expect(await transitions()).toHaveLength(2);

  await node("angry").click();
  await retype(field("Label"), "furious");
  await button("Tree").click();
  await button("Rename the event hit").click();
  await retype(field("Name"), "struck ");
  await press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect((await transitions())[1]).toEqual({ to: "furious", event: "struck" });
  expect(thicket("test", ".")).toContain("1 passed");

  await button("State furious").click();
  await press("Delete");
  await see("These tests expect furious");
  await button("Cancel").click();
  await button("State calm").click();
  await press("Delete");
  await see("The starting state is now furious");
});

test("a pasted branch keeps its own variable, and values that were put aside follow a new name", async () => {
  const other = treeOf({ type: "Sequence", children: [{ type: "Idle" }] }, { pace: { type: "number", default: 1 } });
  const { node, button, field, retype, press, answer, see, save, parsed } = await openEditor({
    "fight.json": family["fight.json"],
    "other.json": other,
  });
  await node("Chase").click();
  await press("Control+c");
  await answer("t", "Idle");
  await press("v");
  await retype(field("Name"), "haste");
  await press("Enter");
  await answer("t", "Chase");
  await answer("g", "other");
  await node("Sequence").click();
  await press("Control+v");
  await see("pace as pace2");
  await button("Save").click();
  await save();
  expect(parsed("fight.json").root.params).toEqual({ pace: { var: "haste" } });
  expect(parsed("other.json").root.children[1].params).toEqual({ pace: { var: "pace2" } });
});

test("giving up one file's edits gives up the whole step, and a new leaf gets its row in the tests", async () => {
  const { node, button, field, retype, press, answer, see, save, parsed } = await openEditor(family);
  await button("Tree").click();
  await button("Rename the file…").click();
  await retype(field("Name"), "brawl");
  await press("Enter");
  await button("Discard this unsaved file").click();
  await see("which go together");
  expect(await button("Save").isEnabled()).toBe(false);
  await node("Chase").click();
  await answer("w", "Selector");
  await answer("a", "Flee");
  await node("Flee").getByText("untested").waitFor();
  await save();
  expect(parsed("fight.test.json").Flee).toBe("R*");
});
