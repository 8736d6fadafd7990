import type { Route } from "playwright-core";
import { expect, test } from "vitest";
import { guard, leaves, openEditor, treeOf } from "./harness";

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
  await press("f");
  await page.getByRole("img", { name: "Overview of 1001 nodes" }).waitFor();
  await page.locator(".canvas").click({ position: { x: 620, y: 300 } });
  await page.getByRole("treeitem", { name: /^wait/, selected: true }).waitFor();
  await page.reload();
  await node("Selector").waitFor();
  await press("/");
  await page.getByText("The first 200 of 1,001").waitFor();
  await page.keyboard.type("def");
  await page.getByText("Nothing matches").waitFor();
  await page.getByRole("dialog").getByRole("textbox").fill("wait 7.23");
  await page.getByText("Selector › group 7").waitFor();
  await press("Escape");
  await answer("/", "wait 39.23");
  await node("wait 39.23").click();
  expect(await page.getByRole("treeitem").count()).toBeLessThan(100);
  await press("ArrowLeft", "Space");
  await node("group 39").getByText("+24").waitFor();
  expect(await node("wait 39.12").count()).toBe(0);
  await press("ArrowLeft", "Shift+Space");
  await node("group 20").getByText("+24").waitFor();
});

test("a fit outlasts problems that are listed after it, and ends when the view is moved", async () => {
  const { page, button, press, see } = await openEditor({
    "a.json": treeOf({ type: "Sequence", children: leaves(...Array(30).fill("Idel")) }),
  });
  const held: Route[] = [];
  await page.route("**/api/check", (route) => void held.push(route));
  await page.reload();
  await see("31 nodes");
  await press("f");
  const inView = () =>
    page.locator(".canvas").evaluate((canvas) => {
      const { top, bottom } = canvas.getBoundingClientRect();
      const cards = [...canvas.querySelectorAll("[role=treeitem]")].map((card) => card.getBoundingClientRect());
      return cards.filter((card) => card.top >= top && card.bottom <= bottom).length;
    });
  await expect.poll(inView).toBe(31);
  await expect.poll(() => held.length).toBeGreaterThan(0);
  for (const route of held) await route.continue();
  await see("30 problems");
  await expect.poll(inView).toBe(31);

  for (let i = 0; i < 3; i++) await button("Zoom in").click();
  const drawn = await page.getByRole("treeitem").count();
  await page.setViewportSize({ width: 1280, height: 600 });
  await expect.poll(() => page.getByRole("treeitem").count()).toBeLessThan(drawn);
});

test("a problem two subtrees down marks the node that leads to it", async () => {
  const calling = (tree: string) => ({ type: "Subtree", params: { tree } });
  const { node } = await openEditor({
    "a.json": treeOf({ type: "Sequence", children: [...leaves("Chase"), calling("b")] }),
    "b.json": treeOf(calling("c")),
    "c.json": treeOf({ type: "Idel" }),
  });
  await node("b").getByText("1 problem").waitFor();
});

test("a mistake far down the JSON is jumped to", async () => {
  const text = `{"format": 1, "root": {"type": "Sequence", "children": [\n${'{"type": "Idle"},\n'.repeat(3996)}oops]}}`;
  const { page } = await openEditor({ "t.json": text });
  await page.getByRole("button", { name: "t.json:3998:1" }).click();
  await expect
    .poll(() => page.locator(".cm-line", { hasText: "oops" }).evaluate((line) => line.getBoundingClientRect().top))
    .toBeLessThan(720);
});

test("the open tree is in view in a long list, and a whole name goes before a part of one", async () => {
  const files = Object.fromEntries([...Array(40).keys(), "z", "a-z"].map((name) => [`${name}.json`, guard]));
  const { page, answer } = await openEditor(files);
  await answer("g", "z");
  const row = page.getByRole("navigation", { name: "Trees" }).locator('[aria-current=true][title^="z.json"]');
  await expect.poll(async () => (await row.boundingBox())?.y).toBeLessThan(360);
});

test.each([
  [1280, 720],
  [900, 700],
])("at %i by %i, names and values can be read", async (width, height) => {
  const text = treeOf({ type: "Idle" }, { distance_to_flee: { type: "vec2", default: { x: -123.25, y: -123.25 } } });
  const { page, field, press } = await openEditor({ "patroller.json": text });
  await page.setViewportSize({ width, height });
  await press("v");
  for (const part of [field("Name"), field("Default x"), page.locator(".toolbar b"), page.locator("#app")]) {
    expect(await part.evaluate((e) => e.clientWidth > 0 && e.scrollWidth <= e.clientWidth), String(part)).toBe(true);
  }
});
