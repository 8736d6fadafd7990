import { expect, test } from "vitest";
import { inFirefox, leaves, openEditor, treeOf } from "./harness";

const three = treeOf({ type: "Sequence", children: leaves("Chase", "Attack", "Idle") });

test("copy takes the selected node although some text is selected, and cut moves it", async () => {
  const { page, node, press, save, parsed } = await openEditor({ "t.json": three });
  await node("Chase").click();
  await press("Control+c");
  await node("Attack").click();
  await page.locator(".description").selectText();
  await page.locator(".surface").focus();
  await press("Control+c", "Control+v", "ArrowUp", "ArrowUp", "Control+x");
  await node("Idle").click();
  await press("Control+v");
  await save();
  expect(parsed("t.json").root.children).toEqual(leaves("Attack", "Attack", "Idle", "Chase"));
});

test("nodes are pasted as they are cut from a file, and other text is refused", async () => {
  const { retype, page, node, field, press, save, see, parsed } = await openEditor({ "t.json": three });
  const paste = async (text: string) => {
    await retype(field("Search node types"), text);
    await press("Control+a", "Control+x");
    await node("Idle").click();
    await press("Control+v");
  };
  await paste('  {"type":"Flee"}, {"type":"Wander"},');
  await paste("hello");
  await see("The clipboard holds no node");
  await save();
  expect(parsed("t.json").root.children).toEqual(leaves("Chase", "Attack", "Idle", "Flee", "Wander"));

  if (inFirefox) return; // which asks the user before a menu may read the clipboard
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText('{"type":"ReturnHome"}'));
  await node("Chase").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Paste" }).click();
  await node("ReturnHome").waitFor();
});

test("a branch that is pasted into another tree brings its variables", async () => {
  const variables = { reach: { type: "number", default: 3 }, hurry: { type: "number" } };
  const children = [
    { type: "TargetWithin", params: { range: { var: "reach" } } },
    { type: "Chase", params: { pace: { expr: "hurry * 2" } } },
  ];
  const { node, press, answer, save, see, parsed } = await openEditor({
    "a.json": treeOf({ type: "MemSequence", children }, { ...variables, unused: { type: "int" } }),
    "b.json": three,
  });
  await node("MemSequence").click();
  await press("Control+c");
  await answer("g", "b");
  await node("Idle").click();
  await press("Control+v");
  await see("Pasted with its variables");
  await save();
  expect(parsed("b.json").variables).toEqual(variables);
});
