// Opens the real programs in a real browser.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, firefox, type Locator, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { folderWith, guard, scenes, scratch, serve } from "./programs";

export * from "./programs";

let browser: Browser;

export const inFirefox = process.env.THICKET_BROWSER === "firefox";
function find(variable: string, names: string[]): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on the PATH; set ${variable} to its location`);
  return found;
}

beforeAll(async () => {
  // Playwright drives a stock Firefox by WebDriver BiDi. After 1.64 it sends commands that Firefox ESR 153 lacks.
  browser = inFirefox
    ? await firefox.launch({ channel: "moz-firefox", executablePath: find("FIREFOX", ["firefox-esr", "firefox"]) })
    : await chromium.launch({
        executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
        args: ["--disable-gpu", "--disable-quic"],
      });
});

afterAll(() => browser?.close());

/** Opens a page in a profile of its own. The test fails if the page throws or breaks its security policy. */
export async function visit(url: string) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  const faults: string[] = [];
  context.setDefaultTimeout(15_000);
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url);
  return handlesOn(page);
}

export function handlesOn(page: Page) {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  /** Types over a field's text. In Firefox, Playwright's `fill` sets the value in a way that React does not notice. */
  const retype = async (field: Locator, text: string) => {
    await field.press("Control+a");
    await page.keyboard.type(text);
  };
  return {
    page,
    retype,
    press,
    type: (text: string) => page.keyboard.type(text),
    see: (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    node: (name: string) => page.getByRole("treeitem", { name, exact: true }),
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    field: (name: string) => page.getByLabel(name, { exact: true }).filter({ visible: true }),
    region: (name: string) => page.getByRole("region", { name, exact: true }),
    /** Opens a dialog by its key, and answers it. */
    async answer(key: string, text: string) {
      await press(key);
      await retype(page.getByRole("dialog").getByRole("textbox"), text);
      await press("Enter");
      await page.getByRole("dialog").waitFor({ state: "detached" });
    },
    async save() {
      await press("Control+s");
      await expect.poll(() => page.locator(".toolbar .status").allInnerTexts().then(String)).toBe("");
    },
    /** Drags to a point of the target, given as shares of its width and height. */
    async drag(source: Locator, target: Locator, [across, down] = [0.5, 0.5], release = true) {
      await source.hover();
      await page.mouse.down();
      const { x, y, width, height } = (await target.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
      await page.mouse.move(x + across * width, y + down * height, { steps: 3 });
      if (release) await page.mouse.up();
    },
  };
}

/** Opens `thicket edit` on a folder with these files. */
export async function openEditor(files: Record<string, string>, ...flags: string[]) {
  const disk = folderWith(files);
  const start = () => serve("thicket", ["edit", ".", ...flags], disk.folder);
  const server = await start();
  const handles = await visit(server.url);
  await handles.page.locator(".toolbar b:not(:empty), .blank h1").first().waitFor();
  const thicket = (...args: string[]) =>
    execFileSync(join(scratch, "thicket"), args, { cwd: disk.folder, encoding: "utf8" });
  return { ...disk, ...server, ...handles, start, thicket };
}

export function gameHandlesOn(handles: ReturnType<typeof handlesOn>) {
  const { page, node, field, button, region } = handles;
  const gameIs = (word: string) => expect.poll(() => field("Game").innerText()).toBe(word);
  const frame = async () => Number((await page.getByTestId("frame").innerText()).replaceAll(",", ""));
  return {
    ...handles,
    gameIs,
    frame,
    agents: region("Agents").locator("li button"),
    status: (name: string) => expect.poll(() => node(name).getAttribute("data-tone")),
    async pause() {
      await button("Pause").click();
      await gameIs("Paused");
      return frame();
    },
    async step() {
      const before = await frame();
      await button("Step").click();
      await expect.poll(frame).toBe(before + 1);
    },
    async set(variable: string, text: string) {
      await handles.retype(field(variable), text);
      await Promise.all([page.waitForResponse("**/live/set"), field(variable).press("Enter")]);
    },
  };
}

/** Opens the debugger on a scene of the demo, with these files in place of its own. */
export async function openGame(scene: string, files: Record<string, string> = {}, ...flags: string[]) {
  const disk = folderWith(files, join(scenes, "trees"));
  const args = ["-debug", "-headless", "-scene", scene, "-trees", disk.folder, ...flags];
  const server = await serve("demo", args);
  const start = () => serve("demo", [...args, "-addr", new URL(server.url).host]);
  return { ...disk, ...server, ...gameHandlesOn(await visit(server.url)), start };
}

/** The demo's guard, with its range in a variable, which is 0 when this returns. With that large, it attacks. */
export async function watchGuard({ paused = false } = {}) {
  const reach = guard
    .replace('"range": 2', '"range": {"var": "reach"}')
    .replace('  "root"', '  "variables": {"reach": {"type": "number", "default": 2}},\n  "root"');
  const game = await openGame("guard", { "guard.json": reach });
  // Two of the guards see the player, and close in.
  await game.agents.filter({ hasText: "Attack" }).first().click();
  await game.status("Attack").toBe("running");
  // Paused, the change stays among the latest frames on a machine of any speed.
  if (paused) await game.pause();
  await game.set("reach", "0");
  if (paused) await game.step();
  await game.status("TargetWithin").toBe("failure");
  const breakOn = async (node: string, on: string) => {
    await game.node(node).click();
    await game.button(on).click();
    await game.region("Breakpoints").getByText(`on ${on}`).waitFor();
  };
  return { ...game, breakOn };
}
