import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { demoCatalog, guard, openEditor, scratch, watchGuard } from "./harness";

test("a test is made, edited as a grid, stepped through, and marked when an edit of its tree fails it", async () => {
  const { page, node, button, field, press, answer, see, save, parsed, thicket } = await openEditor({
    "guard.json": guard,
  });
  const lit = (name: string) => expect.poll(() => node(name).getAttribute("data-tone"));
  await answer("Shift+T", "chase");
  await see("The test passes");
  await lit("ReturnHome").toBe("running");
  await button("HasTarget in frame 3").click();
  await lit("Chase").toBe("running");
  await press("ArrowRight", "f", "ArrowLeft", "ArrowLeft");
  await page.getByRole("checkbox", { name: "running" }).click();
  await button("Send an event").click();
  await page.keyboard.type("hit");
  await press("Enter");
  await button("Frame 4").click();
  await lit("Chase").toBe("halted");
  await field("The tree's result").selectOption("failure");
  await see('expected the status "failure", got "running"');
  await button("Undo").click();
  await save();
  expect(parsed("guard.chase.test.json")).toMatchObject({
    HasTarget: "FFFSFS*",
    "@frames": { 3: { signal: ["hit"], expect: { running: ["Chase"] } } },
  });
  expect(thicket("test", ".")).toContain("1 passed");

  await answer("g", "guard");
  await node("Attack").getByText("untested").waitFor();
  expect(await node("Chase").getByText("untested").count()).toBe(0);
  await node("ReturnHome").click();
  await press("Shift+ArrowUp");
  await page.getByLabel("Fails").waitFor();
  await button("1 failing test").click();
  await see('expected running ["Chase"], got [ReturnHome]');
});

test("a stretch of a timeline becomes a test, also after the game has restarted", async () => {
  const { node, button, field, see, set, step, status, gameIs, folder, parsed, stop, start, breakOn, write, read } =
    await watchGuard({ paused: true });
  await set("reach", "1000");
  await step();
  await step();
  await status("Attack").toBe("running");
  await set("reach", "1,5");
  await see('"1,5" is not a number');
  await breakOn("Idle", "enter");
  await stop();
  await gameIs("Offline");
  const before = read("guard.json");
  write("guard.json", before.replace('{"type": "Idle"}', '{"type": "Fail"}, {"type": "Idle"}'));
  await start();
  await node("Fail").waitFor();
  await node("Idle").getByTitle("Breakpoint").waitFor();
  expect(await field("reach").inputValue()).toBe("2");

  await button("Show the timeline from before").click();
  await button("Make a test").click();
  await see("the game ran other nodes than guard.json has now");
  write("guard.json", before);
  await button("Make a test").click();
  await see("The test passes");
  const made = readdirSync(join(folder, "tests")).find((file) => file.startsWith("guard.frame-"));
  expect(parsed(`tests/${made}`).TargetWithin).toMatch(/FS\*$/);
  const args = ["test", `tests/${made}`, "--catalog", demoCatalog];
  expect(execFileSync(join(scratch, "thicket"), args, { cwd: folder, encoding: "utf8" })).toContain("1 passed");
});
