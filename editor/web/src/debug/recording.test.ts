import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readRecording, writeRecording } from "./recording";

// Saved from the demo's battle. It is frozen: a later version must still open it.
const format1 = readFileSync(new URL("testdata/format1.timeline", import.meta.url), "utf8");
const read = (text: string) => readRecording(new File([text], "t.timeline"));

test("format 1 opens whole, and is written back as it was", async () => {
  const recording = await read(format1);
  expect(recording.agent.tree).toBe("soldier");
  expect(recording.past.moments.flatMap(({ changes }) => changes.map(({ text }) => text))).toContain("started");
  expect(recording.past.moments.some(({ choices }) => choices?.[0]?.scores?.length === 5)).toBe(true);
  expect(JSON.parse(await writeRecording(recording).text())).toMatchObject(JSON.parse(format1));
});

test("a file that an editor has saved again is the same timeline", async () => {
  const resaved = `\uFEFF${JSON.stringify(JSON.parse(format1), null, "\t").replaceAll("\n", "\r\n")}`;
  expect(await read(resaved)).toEqual(await read(format1));
});

test.each([
  [format1.slice(0, 900), "cut short"],
  ["", "not JSON"],
  ['{"format": 1, "root": {"type": "Idle"}}', "not a timeline"],
  [format1.replace('"format":1', '"format":2'), "it has format 2"],
  [format1.replace('"parent":0', '"parent":7'), "trees.0.nodes: a node comes before its parent"],
  [format1.replace(/"seq":\d+/, '"seq":99999'), "spans: they are out of order"],
  [format1.replace('"mode":"ticked"', '"mode":3'), /damaged at spans.\d+.mode/],
])("file %# is refused with the cause", async (text, cause) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test("an agent's name does not lead the file elsewhere", async () => {
  const { past, agent } = await read(format1);
  expect(writeRecording({ past, agent: { ...agent, name: "../경비 a\\b:c" } }).name).toMatch(
    /^-경비-a-b-c-\d+\.timeline$/,
  );
});
