import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";

/** The demo's guard, with its range in a variable. With that large, the condition holds and the action runs. At 0, neither does. */
const GAME = { range: "reach", condition: "TargetWithin", action: "Attack" };

const repository = join(import.meta.dirname, "../../..");
const folder = mkdtempSync(join(tmpdir(), "thicket-debugger-"));
const program = join(folder, "game");
const trees = join(folder, "trees");
let browser: Browser;
let page: Page;
let game: ChildProcess;
let url: URL;
let errors: Error[];
let printed: string;

async function start(...flags: string[]) {
  const env = { ...process.env, TMPDIR: folder };
  game = spawn(program, ["-debug", "-headless", "-scene", "guard", ...flags], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  printed = "";
  url = await new Promise((resolve, reject) => {
    game.once("exit", () => reject(new Error("the game printed no address")));
    game.stdout?.on("data", (text) => {
      printed += text;
      const found = /http:\S+/.exec(printed);
      if (found) resolve(new URL(found[0]));
    });
  });
}

async function interrupt() {
  game.kill("SIGINT");
  expect((await once(game, "exit"))[0]).toBe(0);
}

beforeAll(async () => {
  execFileSync("go", ["build", "-o", program, "./demo"], { cwd: repository });
  cpSync(join(repository, "demo/scenes/trees"), trees, { recursive: true });
  const guard = JSON.parse(readFileSync(join(trees, "guard.json"), "utf8"));
  guard.variables = { [GAME.range]: { type: "number", default: 2 } };
  guard.root.children[0].children[0].params.range = { var: GAME.range };
  writeFileSync(join(trees, "guard.json"), JSON.stringify(guard));
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
});
afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

async function attach(...flags: string[]) {
  await start(...flags);
  page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  errors = [];
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(url.href);
  // Two of the guards see the player, and close in.
  await agents().filter({ hasText: GAME.action }).first().click();
  await status(GAME.action).toBe("running");
}

afterEach(async () => {
  await page.close();
  await interrupt();
  expect(errors).toEqual([]);
});

const button = (name: string) => page.getByRole("button", { name, exact: true });
const card = (name: string) => page.locator(".debug").getByRole("treeitem", { name, exact: true });
const status = (name: string) => expect.poll(() => card(name).getAttribute("data-tone"));
const gameIs = (word: string) => expect.poll(() => page.getByLabel("Game", { exact: true }).innerText()).toBe(word);
const frame = async () => Number((await page.getByTestId("frame").innerText()).replaceAll(",", ""));
const range = () => page.getByRole("textbox", { name: GAME.range, exact: true });
const agents = () => page.getByRole("complementary", { name: "Agents" }).locator("li button");

async function setRange(text: string) {
  await range().fill(text);
  await range().press("Enter");
}

async function watch() {
  await attach("-trees", trees);
  await setRange("0");
  await status(GAME.condition).toBe("failure");
}

async function breakOnAction() {
  await card(GAME.action).click();
  await button("enter").click();
  await page.getByRole("region", { name: "Breakpoints" }).getByText("on enter").waitFor();
}

test("a changed range changes the behaviour, hits a breakpoint, and can be looked back on", async () => {
  await watch();
  await breakOnAction();
  await setRange('"far"');
  expect(await page.getByRole("alert").innerText()).toContain("expected a number");
  await setRange("1000");
  await gameIs("Paused");
  const stop = await frame();
  await page.getByText(`Breakpoint: ${GAME.action}, on enter, in frame ${stop.toLocaleString("en")}`).waitFor();
  await status(GAME.action).toBe("running");
  expect(await card(GAME.condition).innerText()).toContain("flipped");
  const changes = await page.getByRole("region", { name: "What changed" }).locator("[aria-current=true]").innerText();
  expect(changes).toContain(`${GAME.range} 0 → 1000`);
  expect(changes).toContain(`${GAME.condition} became true`);

  await page.getByRole("slider", { name: "Frame" }).press("ArrowLeft");
  await status(GAME.condition).toBe("failure");
  await status(GAME.action).toBe(null);
  expect([await range().inputValue(), await range().isDisabled()]).toEqual(["0", true]);
  await button("Now").click();
  expect(await range().inputValue()).toBe("1000");

  await setRange("0");
  await expect.poll(() => range().getAttribute("class")).toBe("");
  await button("Step").click();
  await expect.poll(frame).toBe(stop + 1);
  await status(GAME.action).toBe("halted");
  await button("Resume").click();
  await expect.poll(frame).toBeGreaterThan(stop + 10);
});

test("the population view counts a node's agents and lists them", async () => {
  await watch();
  await setRange("1000");
  await status(GAME.action).toBe("running");
  await button("Population").click();
  await button("Pause").click();
  await gameIs("Paused");
  const table = page.getByRole("region", { name: "Population" });
  const row = table.getByRole("row").filter({ has: button(GAME.action) });
  const now = Number((await row.getByRole("cell").nth(1).innerText()).replaceAll(",", ""));
  await card(GAME.action).click();
  await expect.poll(() => agents().locator("em").allInnerTexts()).toEqual(Array(Math.min(now, 100)).fill(GAME.action));
  expect(now).toBeGreaterThan(0);
  await button("Reset").click();
  await table.getByText("over 0 frames").waitFor();
});

test("the page finds a restarted game, with its agent and breakpoints", async () => {
  await watch();
  await breakOnAction();
  await button("Pause").click();
  await gameIs("Paused");
  await interrupt();
  await gameIs("Offline");
  await start("-trees", trees, "-addr", url.host);
  await expect.poll(() => range().inputValue()).not.toBe("0");
  await setRange("1000");
  await page.getByText(`Breakpoint: ${GAME.action}, on enter`).waitFor();
});

test("an edit saved in the browser changes the running demo", async () => {
  await attach();
  await button("Edit").click();
  await page.keyboard.press("g");
  await page.getByRole("dialog").getByRole("textbox").fill("guard");
  await page.keyboard.press("Enter");
  await page.getByRole("treeitem", { name: GAME.condition, exact: true }).click();
  await page.getByLabel("range", { exact: true }).fill("0.001");
  await page.keyboard.press("Control+s");
  await button("Debug").click();
  await status(GAME.condition).toBe("failure");
  await status(GAME.action).toBe(null);
  const copy = /^trees: (.+)$/m.exec(printed)?.[1] ?? "";
  expect(readFileSync(join(copy, "guard.json"), "utf8")).toContain('"range": 0.001');
});

test("mistakes in the set-up are listed as text, until they are mended", async () => {
  await attach();
  const file = join(/^trees: (.+)$/m.exec(printed)?.[1] ?? "", "guard.json");
  const sound = readFileSync(file, "utf8");
  const guard = JSON.parse(sound);
  guard.root.children.unshift({ type: "Near", params: { entity: "<b>gate</b>", range: 1 } });
  writeFileSync(file, JSON.stringify(guard));
  const mistakes = page.getByRole("region", { name: "Mistakes" });
  await mistakes.getByRole("listitem").filter({ hasText: '"<b>gate</b>"' }).waitFor();
  writeFileSync(file, sound);
  await mistakes.waitFor({ state: "detached" });
});
