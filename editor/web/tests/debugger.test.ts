import { expect, test } from "vitest";
import { gameHandlesOn, guard, openGame, serve, visit, watchGuard } from "./harness";

test("a changed range changes the behaviour, hits a breakpoint, and can be looked back on", async () => {
  const { page, node, button, field, region, see, set, status, gameIs, frame, step, breakOn } = await watchGuard();
  await breakOn("Attack", "enter");
  await set("reach", "far");
  expect(await page.getByRole("alert").innerText()).toContain('"far" is not a number');
  expect(await field("reach").inputValue()).toBe("far");
  await set("reach", "1000");
  await gameIs("Paused");
  const stop = await frame();
  await see(`Breakpoint: Attack, on enter, in frame ${stop.toLocaleString("en")}`);
  await status("Attack").toBe("running");
  expect(await node("TargetWithin").innerText()).toContain("flipped");
  expect(await region("What changed").innerText()).toMatch(/TargetWithin \(range reach\) became true.*reach 0 → 1000/s);

  await page.getByRole("slider", { name: "Frame" }).press("ArrowLeft");
  await page.getByRole("slider", { name: "Frame" }).press("ArrowLeft");
  await status("TargetWithin").toBe("failure");
  await status("Attack").toBe(null);
  expect(await field("reach").innerText()).toBe("0");
  await button("Now").click();
  expect(await field("reach").inputValue()).toBe("1000");

  await set("reach", "0");
  await step();
  await status("Attack").toBe("halted");
  await button("Resume").click();
  await expect.poll(frame).toBeGreaterThan(stop + 10);
});

test("the population view counts a node's agents and lists them", async () => {
  const { node, button, region, agents, set, status, pause } = await watchGuard();
  await set("reach", "1000");
  await status("Attack").toBe("running");
  await button("Population").click();
  await pause();
  const row = region("Population")
    .getByRole("row")
    .filter({ has: button("Attack") });
  const now = Number(await row.getByRole("cell").nth(1).innerText());
  await node("Attack").click();
  await expect.poll(() => agents.locator("em").allInnerTexts()).toEqual(Array(now).fill("Attack"));
  expect(now).toBeGreaterThan(0);
  await button("Reset").click();
  await region("Population").getByText("Nothing is counted until the game runs").waitFor();
  expect(await region("Population").getByText("never reached").count()).toBe(0);
});

test("Why gives the values that conditions read, the transitions and the token", async () => {
  const { button, region, agents } = await openGame("boss");
  await agents.filter({ hasText: "boss" }).click();
  await button("Why").click();
  const why = expect.poll(() => region("Why").innerText());
  await why.toMatch(/Check \(Health.HP \d+ <= 0\) is false.*duel would take over when Health.HP \d+ < /s);
  await agents.filter({ hasText: "minion" }).filter({ hasText: "Idle" }).first().click();
  await expect.poll(() => region("Why").innerText()).toMatch(/no token is free; held by entity \d+/);
});

test("Why plots a Utility's scores, and an agent is found by the name in the list", async () => {
  const { page, button, field, region, agents, see, pause, frame } = await openGame("battle", {}, "-agents", "400");
  await field("Search agents").fill("Entity 221");
  await expect.poll(() => agents.locator("b").allInnerTexts()).toEqual(["Entity 221"]);
  await agents.click();
  await button("Why").click();
  const plot = page.getByRole("figure", { name: "Scores of Utility" });
  await plot.waitFor();
  await expect.poll(frame).toBeGreaterThan((await frame()) + 20);
  await pause();
  expect(await plot.innerText()).toMatch(/Retreat .*fight .*Heal .*Regroup .*Advance 0.3.*margin 0.05/s);
  const winner = (await plot.locator("[aria-current=true]").innerText()).trim().split(" ")[0];
  expect(await region("Why").innerText()).toMatch(new RegExp(`${winner} scores [\\d.]+.*, (the best|and goes on)`));
  await plot.locator("canvas").click({ position: { x: 2, y: 20 } });
  await see("Looking back at frame");
});

test("the map shows walls and actions, and a click on an agent watches it", async () => {
  const { page, button, region, pause } = await openGame("stealth");
  await pause();
  const answer = page.waitForResponse("**/live/map");
  await button("Map").click();
  const { bounds, dots, actions, walls } = await (await answer).json();
  expect(walls.width).toBeGreaterThan(0);
  for (const action of actions)
    await region("Map")
      .getByText(action || "no action")
      .waitFor();

  const canvas = region("Map").locator("canvas");
  const { width = 0, height = 0 } = (await canvas.boundingBox()) ?? {};
  const [[left, top], [right, bottom]] = bounds;
  const scale = Math.min((width - 48) / (right - left), (height - 48) / (bottom - top));
  const { key, at } = dots.at(-1);
  const position = {
    x: width / 2 + (at[0] - (left + right) / 2) * scale,
    y: height / 2 + (at[1] - (top + bottom) / 2) * scale,
  };
  const colours = () =>
    canvas.evaluate((c: HTMLCanvasElement) => [
      ...new Set(
        new Uint32Array(c.getContext("2d")?.getImageData(0, 0, c.width, c.height).data.buffer ?? new ArrayBuffer()),
      ),
    ]);
  const [wall, outline] = [0xff635046, 0xffefe8e4];
  await expect.poll(colours).toContain(wall);
  expect(await colours()).not.toContain(outline);
  const [request] = await Promise.all([page.waitForRequest("**/live/select"), canvas.click({ position })]);
  expect(request.postDataJSON()).toEqual({ agent: key });
  await region("Watched agent").waitFor();
  await expect.poll(colours).toContain(outline);
});

test("a saved edit reaches the game, and a refusal is shown in both views", async () => {
  const { node, button, field, region, answer, see, save, agents, status, page } = await openGame("guard");
  await agents.filter({ hasText: "Attack" }).first().click();
  const version = () =>
    region("Versions")
      .getByRole("listitem")
      .filter({ hasText: /^guard / })
      .innerText();
  const before = await version();
  await button("Edit").click();
  await answer("g", "guard");
  await node("Chase").click();
  await field("pace").fill("-1");
  await save();
  await see(/The game refused the saved guard, and still runs version .*pace/);
  await see("The game runs an older version");
  await page.getByTitle("1 problem in the game").click();
  await expect.poll(version).toMatch(/refused guard.json.*pace/);

  await button("Edit").click();
  await field("pace").clear();
  await node("TargetWithin").click();
  await field("range").fill("0.001");
  await save();
  await see("The game runs the saved version");
  await button("Debug").click();
  await status("TargetWithin").toBe("failure");
  await expect.poll(version).toMatch(/since frame [\d,]+ · as saved/);
  expect((await version()).split(" ")[1]).not.toBe(before.split(" ")[1]);
});

test("mistakes and faults are listed as text", async () => {
  const { page, region, write } = await openGame("guard");
  write("guard.json", guard.replace("[", '[{"type": "Near", "params": {"entity": "<b>gate</b>", "range": 1}},'));
  await region("Mistakes").getByRole("listitem").filter({ hasText: '"<b>gate</b>"' }).waitFor();
  write("guard.json", guard);
  await region("Mistakes").waitFor({ state: "detached" });

  // None of the demo's leaves panics.
  const faults = [{ tree: "guard", node: "Selector/Idle", summary: "<i>nil map</i>", count: 3, frame: 9 }];
  await page.route("**/live/poll", async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), faults } }),
  );
  expect(await region("Faults").getByRole("listitem").innerText()).toBe(
    "<i>nil map</i>\nguard · Selector/Idle · 3 times · frame 9",
  );
  await page.unrouteAll({ behavior: "wait" });
});

test("a server's rooms are listed and chosen, and a pause stays behind", async () => {
  const server = await serve("rooms", []);
  const { button, agents, pause, gameIs } = gameHandlesOn(await visit(server.url));
  await expect.poll(() => agents.count()).toBe(4);
  await pause();
  await button("cellar").click();
  await expect.poll(() => agents.count()).toBe(16);
  expect(await button("cellar").getAttribute("aria-current")).toBe("true");
  await gameIs("Running");
  await server.stop();
});

test("at 900 by 700 the frame counter and the controls are in view", async () => {
  const { page, button, set, field } = await watchGuard();
  await page.setViewportSize({ width: 900, height: 700 });
  await set("reach", "-123.25");
  await button("Population").click();
  for (const part of [".topbar", ".game-bar .debug-clock", ".debug-toolbar", ".debug-inspector"]
    .map((s) => page.locator(s))
    .concat(field("reach"))) {
    expect(await part.evaluate((e) => e.clientWidth > 0 && e.scrollWidth <= e.clientWidth), String(part)).toBe(true);
  }
});
