import { expect, test } from "vitest";
import { demoCatalog, leaves, openEditor, treeOf } from "./harness";

test("dragging reorders, reparents and adds, and weights go with their children", async () => {
  const root = { type: "Random", params: { weights: [1, 2, 3] }, children: leaves("Sequence", "Chase", "Idle") };
  const { retype, page, node, button, save, read, drag } = await openEditor({ "t.json": treeOf(root) });
  await drag(node("Idle"), node("Sequence"), [0.3, 0.06]);
  await save();
  expect(JSON.parse(read("t.json")).root).toEqual({
    ...root,
    params: { weights: [3, 1, 2] },
    children: leaves("Idle", "Sequence", "Chase"),
  });

  await drag(node("Chase"), node("Sequence"));
  await retype(page.getByPlaceholder("Search node types"), "hits the target");
  await drag(button("Attack"), node("Chase"), [0.3, 0.06]);
  await drag(node("Sequence"), node("Chase"));
  await node("Idle").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Move down" }).click();
  await save();
  expect(JSON.parse(read("t.json")).root).toEqual({
    ...root,
    params: { weights: [1, 3] },
    children: [{ type: "Sequence", children: leaves("Attack", "Chase") }, { type: "Idle" }],
  });
});

test("Escape gives up a drag", async () => {
  const text = treeOf({ type: "Sequence", children: leaves("Chase", "Idle") });
  const { page, node, drag, press, save, read } = await openEditor({ "t.json": text });
  await drag(node("Idle"), node("Chase"), [0.3, 0.06], false);
  await page.locator(".drop").waitFor();
  await press("Escape");
  await page.mouse.up();
  await save();
  expect(read("t.json")).toBe(text);
});

test("transitions are drawn, led elsewhere and deleted as arrows, and follow a state's new name", async () => {
  const children = ["calm", "hurt", "dead"].map((name) => ({ type: "Idle", name }));
  const { retype, page, node, button, field, drag, press, see, save, parsed } = await openEditor(
    { "t.json": treeOf({ type: "States", children }) },
    ...["--catalog", demoCatalog],
  );
  await node("States").click();
  await drag(button("State calm"), button("State hurt"));
  await retype(field("transitions 1 event"), "hit");
  await save(); // which waits for the list of problems, whose height moves the diagram
  await drag(button("Any state"), button("State hurt"));
  await save();
  await drag(page.locator('[data-end="2 to"]'), button("State dead"));
  await field("transitions 2 on").selectOption("failure");
  await save();
  await drag(button("State hurt"), button("State calm"));
  await button("Transition 3: hurt to calm").click();
  await press("Delete");

  await button("State hurt").click();
  await retype(field("Label"), "calm");
  await see("There is a state named calm already");
  await retype(field("Label"), "stunned");
  await button("Transition 1: calm to stunned").waitFor();
  await save();
  expect(parsed("t.json").root.params.transitions).toEqual([
    { from: "calm", to: "stunned", event: "hit" },
    { to: "dead", on: "failure" },
  ]);

  await node("stunned").click();
  await press("Delete");
  await see("Deleted stunned and its 1 transition");
});
