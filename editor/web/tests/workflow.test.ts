import { join } from "node:path";
import { expect, test } from "vitest";
import { gameHandlesOn, guard, handlesOn, openEditor, openGame, watchGuard } from "./harness";

/** Whether the debugger has a hold on the game. Asking this does not give it one. */
async function isAttached(url: string): Promise<boolean> {
  const request = { method: "POST", body: "{}", headers: { Authorization: `Bearer ${url.split("#token=")[1]}` } };
  return (await (await fetch(new URL("api/live/rooms", url), request)).json()).attached;
}

test("pause, mend, step: the pause, the timeline and a breakpoint last through an edit and a reload", async () => {
  const game = await watchGuard({ paused: true });
  const { page, node, button, field, region, press, answer, save, see, set, status, frame, step, gameIs } = game;
  await game.breakOn("Attack", "enter");
  const stop = await frame();
  await button("Edit").click();
  await answer("g", "guard");
  await node("Sequence").first().click();
  await press("Shift+ArrowDown");
  await node("HasTarget").click();
  await press("ArrowLeft", "Delete");
  await save();
  await see("The game runs the saved version");
  await button("Debug").click();
  await node("Chase").waitFor({ state: "detached" });
  await page.reload();
  await gameIs("Paused");
  expect(await frame()).toBe(stop);
  await expect.poll(() => region("What changed").innerText()).toMatch(/took a new version of guard.*reach 2 → 0/s);
  await set("reach", "1000");
  await step();
  await see("Breakpoint: Attack, on enter");
  await status("Attack").toBe("running");

  game.write("guard.json", game.read("guard.json").replace("Attack", "Wander"));
  await see("Its node is no longer in the tree");
  expect(await field("reach").inputValue()).toBe("1000");
});

test("a pause outlasts a frozen tab, a cut network and a stopped game, and ends when the page closes", async () => {
  const kept = await watchGuard({ paused: true });
  const stop = await kept.frame();
  // A second game, whose page closes, is the clock: once it has been let go, a lease has run out.
  const left = await openGame("guard");
  const released = await left.pause();
  const tab = await kept.page.context().newCDPSession(kept.page);
  await kept.page.context().setOffline(true);
  await kept.gameIs("Offline");
  await tab.send("Page.setWebLifecycleState", { state: "frozen" });
  const context = left.page.context();
  await left.page.goto("about:blank");
  await expect.poll(() => isAttached(left.url)).toBe(false);
  expect(await isAttached(kept.url)).toBe(true);

  await kept.page.context().setOffline(false);
  kept.child.kill("SIGSTOP");
  await tab.send("Page.setWebLifecycleState", { state: "active" });
  await kept.see("Reconnecting: the server does not answer");
  kept.child.kill("SIGCONT");
  await kept.gameIs("Paused");
  expect(await kept.frame()).toBe(stop);
  expect(await kept.region("What changed").innerText()).toContain("reach 2 → 0");

  const back = gameHandlesOn(handlesOn(await context.newPage()));
  await back.page.goto(left.url);
  await back.see(`The game was paused at frame ${released.toLocaleString("en")}, and went on`);
  await back.gameIs("Running");
});

test("a hidden tab holds the game with no timer, and many tabs share one hold", async () => {
  const { page, url, pause } = await openGame("guard");
  await pause();
  const holds: unknown[] = [];
  page.context().on("request", (request) => request.url().endsWith("/hold") && holds.push(request));
  for (let i = 0; i < 6; i++) {
    const other = gameHandlesOn(handlesOn(await page.context().newPage()));
    await other.page.goto(url);
    await other.gameIs("Paused");
    await other.page.clock.install();
  }
  expect(holds.length).toBeLessThan(2);
  for (const other of page.context().pages().slice(1)) await other.close();

  // A browser runs a hidden tab's timers once a minute. Here they do not run at all.
  await page.clock.pauseAt(Date.now() + 60_000);
  let answered = 0;
  await page.route("**/live/hold", (route) => (++answered < 4 ? route.fulfill({ json: {} }) : route.continue()));
  await page.reload();
  await expect.poll(() => answered).toBe(4);
});

test("breakpoints that are changed while the game is down catch its first frame", async () => {
  const { button, region, see, gameIs, frame, breakOn, stop, start } = await watchGuard();
  await breakOn("Attack", "enter");
  const watched = await region("Watched agent").locator("small").innerText();
  await stop();
  await gameIs("Offline");
  await button("Remove").click();
  await breakOn("Selector", "enter");
  await start();
  await see("Breakpoint: Selector, on enter, in frame 1");
  expect(await frame()).toBe(1);
  expect(await region("Watched agent").locator("small").innerText()).toBe(watched);
  expect(await region("Breakpoints").getByRole("button").count()).toBe(1);
});

test("a breakpoint waits for any agent, and says when it cannot be hit", async () => {
  const { page, node, button, field, region, see, agents, gameIs } = await openGame("boss");
  await agents.filter({ hasText: "boss" }).click();
  await region("Watched agent").waitFor();
  await button("Population").click();
  await field("Counted tree").selectOption({ label: "minion" });
  await region("Population")
    .getByRole("button", { name: /^Attack \(damage/ })
    .click();
  await button("enter").click();
  await gameIs("Paused");
  expect(await region("Watched agent").innerText()).toContain("minion");
  const [card, stage] = [await node("Attack").boundingBox(), await page.locator(".debug-stage").boundingBox()];
  expect(card && stage && card.x + card.width < stage.x + stage.width).toBe(true);

  await field("any agent").uncheck();
  await agents.filter({ hasText: "boss" }).click();
  await see("The watched agent does not run minion");
});

test("a timeline is saved, and opened without the game", async () => {
  const game = await watchGuard();
  await game.pause();
  await game.button("Why").click();
  const seen = async ({ region }: typeof game | typeof editor) => [
    await region("Why").innerText(),
    await region("What changed").innerText(),
  ];
  const live = await seen(game);
  const [download] = await Promise.all([game.page.waitForEvent("download"), game.button("Save the timeline").click()]);
  const file = join(game.folder, download.suggestedFilename());
  await download.saveAs(file);
  await game.stop();

  const editor = await openEditor({ "guard.json": guard });
  await editor.button("Debug").click();
  await editor.page.locator("[type=file]").setInputFiles(join(editor.folder, "guard.json"));
  await editor.see("Cannot open guard.json: it is not a timeline");
  await editor.page.locator("[type=file]").setInputFiles(file);
  await editor.button("Why").click();
  expect(await seen(editor)).toEqual(live);
  await editor.page.getByRole("slider", { name: "Frame" }).press("Home");
  expect(await editor.field("reach").innerText()).toBe("2");
});
