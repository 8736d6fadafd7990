// Runs the real `thicket edit` on a temporary folder, in a real Chromium.

import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

export const repository = join(import.meta.dirname, "../../..");
let scratch: string;
let browser: Browser;

function findChromium(): string {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("Chromium is not on the PATH; set CHROMIUM to its location");
  return found;
}

beforeAll(async () => {
  scratch = mkdtempSync(join(tmpdir(), "thicket-editor-"));
  execFileSync("go", ["build", "-o", scratch, "./cmd/thicket"], { cwd: repository });
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
});

afterAll(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true, force: true });
});

/** Opens the editor on a folder with these files. The test fails if the page throws or breaks its security policy. */
export async function openEditor(files: Record<string, string>, ...flags: string[]) {
  const folder = mkdtempSync(join(scratch, "trees-"));
  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  for (const [name, text] of Object.entries(files)) write(name, text);
  const binary = join(scratch, "thicket");
  const server = spawn(binary, ["edit", ".", ...flags], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  page.setDefaultTimeout(15_000);
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  onTestFinished(async () => {
    server.kill();
    await page.close();
    expect(faults).toEqual([]);
  });
  const banner = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  const url = /http\S+/.exec(banner.value)?.[0] ?? "";
  await page.goto(url);
  await page.locator(".toolbar b:not(:empty), .blank h1").first().waitFor();

  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  return {
    page,
    url,
    write,
    press,
    read: (name: string) => readFileSync(join(folder, name), "utf8"),
    thicket: (...args: string[]) => execFileSync(binary, args, { cwd: folder, encoding: "utf8" }),
    node: (name: string) => page.getByRole("treeitem", { name, exact: true }),
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    field: (name: string) => page.getByLabel(name, { exact: true }),
    /** Opens a dialog by its key, and answers it. */
    async answer(key: string, text: string) {
      await press(key);
      await page.getByRole("dialog").getByRole("textbox").fill(text);
      await press("Enter");
      await page.getByRole("dialog").waitFor({ state: "detached" });
    },
    async save() {
      await press("Control+s");
      await page.locator(".toolbar").getByText("Unsaved").waitFor({ state: "detached" });
    },
  };
}
