import { expect, test } from "vitest";
import { gameHandlesOn, guard, handlesOn, leaves, openEditor, serve, treeOf, visit } from "./harness";

const bare = (url: string) => new URL("/", url).href;

test("a page without the token says what to do, and takes the token when it is pasted", async () => {
  const { url } = await openEditor({ "guard.json": guard });
  const { page, see, field, retype, press, node } = await visit(bare(url));
  await see("Open the whole address");
  await retype(field("Address or token"), "wrong");
  await press("Enter");
  await see("That is not its token");
  await retype(field("Address or token"), ` ${url} `);
  await press("Enter");
  await node("Idle").waitFor();
  expect(page.url()).not.toContain("token");
});

test("editors on two ports work in one browser, also in new tabs, and send their tokens nowhere else", async () => {
  const first = await openEditor({ "a.json": guard });
  const second = await openEditor({ "b.json": treeOf(leaves("Wander")[0]) }, "--token", "another");
  const context = first.page.context();
  const open = async (url: string, name: string) => {
    const tab = handlesOn(await context.newPage());
    await tab.page.goto(url);
    await tab.node(name).waitFor();
  };
  const addresses: string[] = [];
  context.on("request", (request) => addresses.push(request.url().replace(/#.*/, ""), request.headers().referer ?? ""));
  await open(second.url, "Wander");
  await open(bare(first.url), "Idle");
  await open(bare(second.url), "Wander");
  expect(addresses.join()).not.toMatch(/token|another/);
  expect(await context.cookies()).toEqual([]);
});

test("a page whose editor comes back with another token keeps its edits, and goes on once that is opened", async () => {
  const { page, url, folder, node, field, retype, see, stop, save, read } = await openEditor({ "guard.json": guard });
  await node("Idle").click();
  await retype(field("Label"), "rest");
  await stop();
  const next = await serve("thicket", ["edit", ".", "--listen", new URL(url).host, "--token", "another"], folder);
  await see("Open the whole address");
  const tab = await page.context().newPage();
  await tab.goto(next.url);
  await tab.close();
  await page.getByText("No connection").waitFor({ state: "detached" });
  await save();
  expect(read("guard.json")).toContain('"rest"');
});

test("a query may be appended to the address", async () => {
  const { url } = await serve("rooms", []);
  const { page, gameIs } = gameHandlesOn(await visit(`${url}?mode=debug`));
  await gameIs("Running");
  expect(page.url()).toBe(`${bare(url)}?mode=debug`);
});
