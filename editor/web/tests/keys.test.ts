import { expect, test } from "vitest";
import { guard, inFirefox, leaves, openEditor, treeOf } from "./harness";

test("the guard is built from nothing by keyboard, saved and run", async () => {
  const { page, answer, press, save, read, write, thicket, node } = await openEditor({});
  await answer("n", "guard");
  for (const type of ["Selector", "Sequence", "TargetWithin"]) await answer("a", type);
  await node("TargetWithin").getByText("1 problem").waitFor();
  await page.locator(".form").getByText('param "range" is required').waitFor();
  await press("Enter", "2", "Enter");
  await answer("a", "Attack");
  await press("ArrowLeft");
  await answer("Shift+A", "Sequence");
  for (const type of ["HasTarget", "Chase"]) await answer("a", type);
  await press("ArrowLeft", "ArrowLeft");
  for (const type of ["ReturnHome", "Idle"]) await answer("a", type);
  await page.getByText("No problems").waitFor();
  await save();
  expect(read("guard.json")).toBe(guard);

  write(
    "script.txt",
    JSON.stringify({
      TargetWithin: "FFS",
      Attack: "RRR",
      HasTarget: "FSS",
      Chase: "RRR",
      ReturnHome: "FFF",
      Idle: "RRR",
    }),
  );
  const frames = thicket("trace", "guard.json", "--script", "script.txt", "--json").trim().split("\n");
  expect(frames.map((line) => JSON.parse(line).ticked.at(-1))).toEqual(["Idle", "Chase", "Attack"]);
});

test("what is typed after adding a variable or a row goes into it", async () => {
  const root = { type: "Selector", children: [{ type: "Patrol" }] };
  const { button, node, type, press, save, parsed, page } = await openEditor({ "t.json": treeOf(root) });
  await button("Variables").click();
  await button("Add a variable").click();
  await type("reach");
  await press("Enter");
  await page.getByRole("group", { name: "reach" }).waitFor();
  await node("Patrol").click();
  await button("Add to posts").click();
  await type("north");
  await save();
  expect(parsed("t.json").variables).toEqual({ reach: { type: "number" } });
  expect(parsed("t.json").root.children).toEqual([{ type: "Patrol", params: { posts: ["north"] } }]);
});

test("Delete does nothing to the tree after a click in a form, or when the field has gone", async () => {
  const root = {
    type: "Sequence",
    children: [{ type: "SetVar", params: { var: "at", value: "wrong" } }, ...leaves("Idle")],
  };
  const variables = { at: { type: "vec2" }, spare: { type: "int" } };
  const { page, button, node, field, press, save, parsed } = await openEditor({ "t.json": treeOf(root, variables) });
  await node("Sequence").click();
  await button("Variables").click();
  await page.getByText("Default").first().click();
  await press("Delete");
  await button("Delete the variable").last().click();
  await press("Delete", "Backspace");
  await node("SetVar").click();
  await field("value").click();
  await press("End", ...Array(9).fill("Backspace"));
  await save();
  expect(parsed("t.json")).toEqual({
    format: 1,
    variables: { at: variables.at },
    root: { ...root, children: [{ type: "SetVar", params: { var: "at" } }, ...leaves("Idle")] },
  });
});

test("undo in a field takes back typing only, and Escape gives up a rename", async () => {
  const text = treeOf({ type: "Sequence", children: leaves("Chase", "Idle") }, { mood: { type: "string" } });
  const { node, field, press, type, save, parsed } = await openEditor({ "t.json": text });
  await node("Idle").click();
  await press("Delete", "v");
  await type("temper");
  await press("Control+z", "Control+z", "Control+z");
  expect(await field("Name").inputValue()).toBe("mood");
  await type("x");
  await press("Escape");
  await field("Search node types").click();
  await type("wa");
  await press("Control+z", "Control+z");
  await save();
  expect(parsed("t.json").root.children).toEqual(leaves("Chase"));
  expect(Object.keys(parsed("t.json").variables)).toEqual(["mood"]);
});

test("Escape and Enter leave a field of an empty tree, and saving works in Find", async () => {
  const { answer, button, field, press, read } = await openEditor({});
  await answer("n", "t");
  await button("Tree").click();
  for (const key of ["Escape", "Enter"]) {
    await field("Tree name").click();
    await press(key);
    expect(await field("Tree name").evaluate((input) => input === document.activeElement)).toBe(false);
  }
  await answer("a", "Idle");
  await press("/", "Control+s");
  await expect.poll(() => read("t.json")).toContain("Idle");
});

test("arrowing through a list of variables makes none", async () => {
  const variables = { a: { type: "number" }, b: { type: "number" } };
  const text = treeOf({ type: "Chase", params: { pace: { var: "a" } } }, variables);
  const { node, field, press, save, parsed } = await openEditor({ "t.json": text });
  await node("Chase").click();
  await field("pace").focus();
  await press("ArrowDown", "ArrowDown", "ArrowDown");
  await save();
  expect(parsed("t.json")).toEqual({ format: 1, variables, root: { type: "Chase", params: { pace: { var: "b" } } } });
});

test("the Enter that ends a composition picks nothing", async () => {
  const { page, node, field, press, save, parsed } = await openEditor({ "t.json": treeOf({ type: "Sequence" }) });
  // Only Chromium lets a test be an input method. Firefox gets the key as one would send it.
  const ime = inFirefox ? undefined : await page.context().newCDPSession(page);
  const compose = async (text: string) => {
    await ime?.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    if (ime) await ime.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", code: "Enter" });
    else await page.locator(":focus").dispatchEvent("keydown", { key: "Enter", isComposing: true });
    await page.keyboard[ime ? "insertText" : "type"](text);
  };
  await node("Sequence").click();
  await press("a");
  await compose("Idle");
  expect(await page.getByRole("dialog").getByRole("textbox").inputValue()).toBe("Idle");
  await press("Enter");
  await field("Label").click();
  const syllables = ime ? ["경비", "병"] : ["gyeongbi", "byeong"];
  for (const syllable of syllables) await compose(syllable);
  await save();
  expect(parsed("t.json").root.children).toEqual([{ type: "Idle", name: syllables.join("") }]);
});

test("Enter leads into an expression's field and out again, and keeps what was typed", async () => {
  const { page, node, press, type } = await openEditor({ "a.json": '{"format": 1, "root": {"type": "Check"}}' });
  await node("Check").click();
  await press("Enter");
  await type("tar");
  await page.getByRole("option", { name: /target/ }).waitFor();
  await press("Enter");
  await node("Check").getByText("tar", { exact: true }).waitFor();
});
