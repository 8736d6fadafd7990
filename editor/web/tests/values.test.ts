import { expect, test } from "vitest";
import { demoCatalog, guard, leaves, openEditor, treeOf } from "./harness";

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

test("a param takes a new variable, which is renamed and passed to a subtree", async () => {
  const { page, node, button, field, press, answer, save, read } = await openEditor({
    "guard.json": guard,
    "main.json": treeOf({ type: "Subtree", params: { tree: "guard" } }),
  });
  await node("TargetWithin").click();
  await field("range").fill("far");
  await page.locator("[data-problem=error]").getByText('param "range"').waitFor();
  await field("range").fill("7");
  await button("Take range from a variable").click();
  await button("New variable for range").click();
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

test("looking at another way to give a value changes nothing, and going back loses nothing", async () => {
  const text = treeOf({ type: "Chase", params: { pace: 0.5 } }, { voice: { type: "number", default: 11 } });
  const { node, button, field, press, save, read, parsed } = await openEditor({ "t.json": text });
  await node("Chase").click();
  await button("Take pace from a variable").click();
  await save();
  expect(read("t.json")).toBe(text);
  await field("pace").selectOption("voice");
  await button("Take pace from a variable").click();
  expect(await field("pace").inputValue()).toBe("0.5");
  await press("Escape", "v");
  await field("Type").selectOption("int");
  await save();
  expect(parsed("t.json").variables.voice).toEqual({ type: "int", default: 11 });
});

test("a Utility's scores outlast moves and changes of type, and a missing or bad one is marked alone", async () => {
  const root = { type: "Utility", params: { scores: [0.2, { expr: "0.7" }] }, children: leaves("Sequence", "Idle") };
  const { page, node, field, press, answer, see, save, parsed } = await openEditor({ "t.json": treeOf(root) });
  await node("Idle").click();
  await press("Shift+ArrowRight", "Shift+ArrowLeft", "ArrowLeft");
  await answer("t", "Random");
  await answer("t", "Utility");
  await save();
  expect(parsed("t.json").root).toEqual(root);

  await answer("a", "Chase");
  await see('Chase has no entry in "scores" yet');
  await node("Utility").click();
  await field("scores 3").fill("high");
  await expect.poll(() => page.locator("[data-problem=error]").count()).toBe(1);
  expect(await page.locator("[data-problem=error] input").inputValue()).toBe("high");
});

test("one undo takes back one row, and shows a node that was folded away", async () => {
  const text = treeOf({ type: "Sequence", children: leaves("Patrol") });
  const { node, button, type, press, save, parsed } = await openEditor({ "t.json": text });
  await node("Patrol").click();
  for (const post of ["a", "b", "c"]) {
    await button("Add to posts").click();
    await type(post);
  }
  await button("Remove posts 2").click();
  await node("Sequence").dblclick();
  await node("Patrol").waitFor({ state: "detached" });
  await press("Control+z");
  await node("Patrol").waitFor();
  await save();
  expect(parsed("t.json").root.children[0].params.posts).toEqual(["a", "b", "c"]);
});

test("retyping a value changes its bytes alone, in a form and in the JSON", async () => {
  const text = '{"format": 1,\r\n"root": {"type":"Attack",\n "params": {"damage":  25,\r\n"interval":"1s"}}}';
  const { page, node, field, press, type, save, see, read } = await openEditor({ "t.json": text });
  await node("Attack").click();
  await field("damage").click();
  await press("End", "Backspace", "Backspace", "7");
  await field("interval").fill(" 2s");
  await see("No problems");
  await press("Escape", "j");
  await page.locator(".cm-line").nth(2).click();
  await press("End", "ArrowLeft");
  await type("0");
  await press("End", "Space", "Space", "Control+z");
  await save();
  expect(read("t.json")).toBe(text.replace("25", "70").replace("1s", "2s"));
});

test("SetVar takes an empty string", async () => {
  const text = treeOf({ type: "SetVar", params: { var: "mood", value: "x" } }, { mood: { type: "string" } });
  const { node, field, save, see, parsed } = await openEditor({ "t.json": text });
  await node("SetVar").click();
  await field("value").clear();
  await save();
  await see("No problems");
  expect(parsed("t.json").root.params.value).toBe("");
});

test("an expression is completed, and its mistake is marked in place", async () => {
  const text = treeOf({ type: "Check" }, { courage: { type: "number" } });
  const { page, node, field, type, press, see, save, parsed } = await openEditor(
    { "t.json": text },
    "--catalog",
    demoCatalog,
  );
  const complete = async (typed: string, offer: string) => {
    await type(typed);
    await page.getByRole("option", { name: offer, selected: true }).waitFor();
    await press("Tab");
  };
  await node("Check").click();
  await field("that").click();
  await complete("Heal", "Health");
  await complete(".Ma", "Max");
  await type(" < corage ");
  await see('did you mean "courage"');
  expect(await page.locator(".cm-lintRange-error").innerText()).toBe("corage");
  await press(...Array(5).fill("Backspace"));
  await complete("u", "courage");
  await see("No problems");
  await save();
  expect(parsed("t.json").root.params.that).toEqual({ expr: "Health.Max < courage" });
});

test("Tab takes the offer at once, while the typing goes on", async () => {
  const files = { "t.json": treeOf({ type: "Check" }) };
  const { page, node, field, type, press } = await openEditor(files, "--catalog", demoCatalog);
  await page.clock.install();
  await node("Check").click();
  await field("that").click();
  await type("He");
  await page.getByRole("option", { name: "Health", selected: true }).waitFor();
  // With the timers stopped, Tab comes before the list could be made afresh.
  await page.clock.pauseAt(Date.now() + 60_000);
  await type("al");
  await press("Tab");
  expect(await field("that").innerText()).toBe("Health");
});

test("a game's own decorator wraps a node, and a variable gets a scope", async () => {
  const params = [{ name: "cost", type: "number", form: "param", required: true }];
  const catalog = JSON.stringify({
    format: 1,
    nodes: [{ type: "Spend", category: "decorator", params, needs: ["Mana"] }],
  });
  const { node, field, press, answer, see, save, parsed } = await openEditor(
    { "catalog.json": catalog, "t.json": treeOf({ type: "Idle" }, { alarm: { type: "bool" } }) },
    ...["--catalog", "catalog.json"],
  );
  await node("Idle").click();
  await answer("w", "Spend");
  await see("The agent needs: Mana");
  await field("cost").fill("3");
  await press("Escape", "v");
  await field("Scope").selectOption("agent");
  await save();
  expect(parsed("t.json")).toEqual({
    format: 1,
    variables: { alarm: { type: "bool", scope: "agent" } },
    root: { type: "Spend", params: { cost: 3 }, children: leaves("Idle") },
  });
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
