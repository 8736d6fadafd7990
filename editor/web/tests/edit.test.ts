import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openEditor, repository } from "./harness";

const guard = readFileSync(join(repository, "demo/scenes/trees/guard.json"), "utf8");
const treeOf = (root: unknown) => JSON.stringify({ format: 1, root });
const leaves = (...types: string[]) => types.map((type) => ({ type }));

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

test("every edit can be undone and redone", async () => {
  const { answer, press, save, read, node, field } = await openEditor({ "guard.json": guard });
  const steps = [
    () =>
      node("Attack")
        .click()
        .then(() => answer("w", "Cooldown")),
    () =>
      field("duration")
        .pressSequentially("1.5s")
        .then(() => press("Escape")),
    () => answer("t", "Timeout"),
    () => press("Shift+ArrowLeft"),
    () => press("Shift+ArrowDown"),
    () => press("Shift+ArrowRight"),
    () => press("Control+d"),
    () => press("u"),
    () => press("Control+x"),
    () =>
      node("Idle")
        .click()
        .then(() => press("Control+v")),
    () =>
      node("Chase")
        .click()
        .then(() => press("Delete")),
  ];
  const texts = [guard];
  for (const step of steps) {
    await step();
    await save();
    expect(read("guard.json"), String(step)).not.toBe(texts.at(-1));
    texts.push(read("guard.json"));
  }
  expect(JSON.parse(read("guard.json")).root.children).toEqual([
    { type: "Sequence", children: [{ type: "TargetWithin", params: { range: 2 } }] },
    {
      type: "Sequence",
      children: [{ type: "HasTarget" }, { type: "Timeout", params: { duration: "1.5s" }, children: leaves("Attack") }],
    },
    ...leaves("ReturnHome", "Idle", "Attack"),
  ]);
  for (const [key, expected] of [
    ["Control+z", texts.toReversed()],
    ["Control+Shift+z", texts],
  ] as const) {
    for (const text of expected.slice(1)) {
      await press(key);
      await save();
      expect(read("guard.json")).toBe(text);
    }
  }
});

test("dragging reorders, reparents and adds, and weights go with their children", async () => {
  const root = { type: "Random", params: { weights: [1, 2, 3] }, children: leaves("Sequence", "Chase", "Idle") };
  const { page, node, button, save, read } = await openEditor({ "t.json": treeOf(root) });
  await node("Idle").dragTo(node("Sequence"), { targetPosition: { x: 60, y: 3 } });
  await save();
  expect(JSON.parse(read("t.json")).root).toEqual({
    ...root,
    params: { weights: [3, 1, 2] },
    children: leaves("Idle", "Sequence", "Chase"),
  });

  await node("Chase").dragTo(node("Sequence"));
  await page.getByPlaceholder("Search node types").fill("hits the target");
  await button("Attack").dragTo(node("Chase"), { targetPosition: { x: 60, y: 3 } });
  await node("Sequence").dragTo(node("Chase"));
  await node("Idle").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Move down" }).click();
  await save();
  expect(JSON.parse(read("t.json")).root).toEqual({
    ...root,
    params: { weights: [1, 3] },
    children: [{ type: "Sequence", children: leaves("Attack", "Chase") }, { type: "Idle" }],
  });
});

test("a param takes a new variable, which is renamed and passed to a subtree", async () => {
  const { page, node, button, field, press, answer, save, read } = await openEditor({
    "guard.json": guard,
    "main.json": treeOf({ type: "Subtree", params: { tree: "guard" } }),
  });
  await node("TargetWithin").click();
  await field("range").fill("far");
  await page.locator(".field.wrong").getByText('param "range"').waitFor();
  await field("range").fill("7");
  await button("Take range from a variable").click();
  await field("range").selectOption({ label: "New variable" });
  await press("Escape", "v");
  await field("Name").fill("reach");
  expect(await field("Default").inputValue()).toBe("7");
  await field("Default").clear();
  await field("Default").pressSequentially("2.50");
  await node("TargetWithin").getByText("range $reach").waitFor();

  await press("Escape");
  await answer("g", "main");
  await node("guard").click();
  await field("reach").fill("4");
  await page.getByText("No problems").waitFor();
  await save();
  expect(JSON.parse(read("main.json")).root.params.variables).toEqual({ reach: 4 });
  await node("guard").dblclick();
  await node("TargetWithin").waitFor();
  await save();
  expect(read("guard.json")).toBe(
    guard
      .replace('"range": 2', '"range": {"var": "reach"}')
      .replace('  "root"', '  "variables": {\n    "reach": {"type": "number", "default": 2.50}\n  },\n  "root"'),
  );
});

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
  await expect.poll(() => read("guard.json")).toBe(guard.replace(',\n    {"type": "Idle"}', ""));
});

test("hostile names are text, and what the editor does not know is kept", async () => {
  const name = "<img src=x onerror=alert(1)>";
  const text = `\uFEFF{"format":1.0,\r\n\t"${name}":1e3,\r\n\t"root":{"type":"${name}","__proto__":9007199254740993,"children":[{"type":"Idle"}]}}`;
  const { page, node, field, save, read } = await openEditor({ [`${name}.json`]: text }, "--token", "sé cret+%");
  await node(name)
    .getByText(/problems?$/)
    .waitFor();
  await node("Idle").click();
  await field("Label").fill("</b><script>alert(1)</script>");
  await save();
  expect(await page.locator("main img, main script").count()).toBe(0);
  expect(read(`${name}.json`)).toBe(text.replace('"Idle"', '"Idle", "name": "</b><script>alert(1)</script>"'));
  expect(page.url()).not.toContain("token");
  await page.reload();
  await node("</b><script>alert(1)</script>").waitFor();
});

test("a file that is not JSON shows its error, and is left alone until it is mended", async () => {
  const broken = guard.replace('"Idle"}', '"Idle"},');
  const { page, node, button, field, press, save, read } = await openEditor({ "guard.json": broken });
  await page.getByText("JSON allows no trailing comma").waitFor();
  await press("a", "Delete", "Control+s");
  expect(await button("Save").isDisabled()).toBe(true);
  expect(read("guard.json")).toBe(broken);
  await field("JSON").fill(guard);
  await button("Show the JSON").click();
  await node("Idle").waitFor();
  await save();
  expect(read("guard.json")).toBe(guard);
});

test("leaving with unsaved work asks first", async () => {
  const { page, node, press } = await openEditor({ "guard.json": guard });
  await node("Idle").click();
  await press("Delete");
  const asked: string[] = [];
  page.on("dialog", (dialog) => {
    asked.push(dialog.type());
    void dialog.accept();
  });
  await page.reload();
  await node("Idle").click();
  await page.reload();
  expect(asked).toEqual(["beforeunload"]);
});

test("a tree of a thousand nodes draws only what is in view, and can be searched and collapsed", async () => {
  const group = (g: number) => ({
    type: "Sequence",
    name: `group ${g}`,
    children: Array.from({ length: 24 }, (_, i) => ({ type: "Wait", name: `wait ${g}.${i}` })),
  });
  const { page, node, answer, press } = await openEditor({
    "big.json": treeOf({ type: "Selector", children: Array.from({ length: 40 }, (_, g) => group(g)) }),
  });
  await page.getByText("1,001 nodes").waitFor();
  await answer("/", "wait 39.23");
  await node("wait 39.23").click();
  expect(await page.getByRole("treeitem").count()).toBeLessThan(100);
  await press("ArrowLeft", "Space");
  await node("group 39").getByText("+24").waitFor();
  expect(await node("wait 39.12").count()).toBe(0);
  await press("ArrowLeft", "Shift+Space");
  await node("group 20").getByText("+24").waitFor();
});

test("the app works under a path prefix", async () => {
  const { page, url, node } = await openEditor({ "guard.json": guard });
  await page.route("**/*", async (route) => {
    const address = route.request().url();
    if (!address.startsWith(`${url}tools/ai/`)) return route.abort();
    await route.continue({ url: address.replace("tools/ai/", "") });
  });
  await page.goto(`${url}tools/ai/`);
  await node("Idle").waitFor();
});

test("a node's form names the components that it needs", async () => {
  const { page, node } = await openEditor({ "guard.json": guard });
  await page.route("**/api/project", async (route) => {
    const json = await (await route.fetch()).json();
    for (const type of json.catalog.nodes) type.needs = type.type === "Idle" ? ["Health", "Memory"] : undefined;
    await route.fulfill({ json });
  });
  await page.reload();
  await node("Idle").click();
  await page.getByText("The agent needs: Health, Memory").waitFor();
});

test("an expression and a transition are edited in their forms", async () => {
  const states = [
    { type: "Check", name: "calm", params: { that: { expr: "1 < 2" } } },
    { type: "Idle", name: "hurt" },
  ];
  const root = { type: "States", params: { transitions: [{ to: "calm", event: "hit" }] }, children: states };
  const { page, node, field, save, read } = await openEditor({ "t.json": JSON.stringify({ format: 1, root }) });
  await node("States").click();
  await field("transitions 1 to").fill("hurt");
  await node("calm").click();
  await field("that").fill("targit != nil");
  await page.getByText('did you mean "target"').first().waitFor();
  await field("that").fill("target != nil");
  await save();
  expect(read("t.json")).toMatch(/"to": ?"hurt".*"expr": ?"target != nil"/s);
});
