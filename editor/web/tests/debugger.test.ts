import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";

/** The game under test. It prints its address, and must listen on the same one again after a restart. */
const GAME = {
  package: "./examples/debugger",
  flags: (address: string) => ["-addr", address],
  agent: "guard-1",
  /** With this variable large, the condition holds and the action runs. At 0, neither does. */
  range: "reach",
  condition: "thief in reach",
  action: "Attack",
};

const repository = join(import.meta.dirname, "../../..");
const folder = mkdtempSync(join(tmpdir(), "thicket-debugger-"));
const program = join(folder, "game");
let browser: Browser;
let page: Page;
let game: ChildProcess;
let url: URL;
let errors: Error[];

async function start(address: string) {
  game = spawn(program, GAME.flags(address), { cwd: repository, stdio: ["ignore", "pipe", "inherit"] });
  url = await new Promise((resolve, reject) => {
    game.once("exit", () => reject(new Error("the game printed no address")));
    game.stdout?.on("data", (text) => {
      const found = /http:\S+/.exec(String(text));
      if (found) resolve(new URL(found[0]));
    });
  });
  url.searchParams.set("mode", "debug");
}

async function interrupt() {
  game.kill("SIGINT");
  expect((await once(game, "exit"))[0]).toBe(0);
}

beforeAll(async () => {
  execFileSync("go", ["build", "-o", program, GAME.package], { cwd: repository });
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
});
afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});
beforeEach(async () => {
  await start("127.0.0.1:0");
  page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  errors = [];
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(url.href);
});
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
  await page.getByLabel("Search agents").fill(GAME.agent);
  await agents().getByText(GAME.agent, { exact: true }).click();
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
  await page.getByLabel("Search agents").fill("");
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
  await start(url.host);
  await expect.poll(() => range().inputValue()).not.toBe("0");
  await setRange("1000");
  await page.getByText(`Breakpoint: ${GAME.action}, on enter`).waitFor();
});
