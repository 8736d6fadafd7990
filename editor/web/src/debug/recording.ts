// The timeline file. Its schema is written out, not generated, since the file must outlast changes to the protocol.

import * as v from "valibot";
import type { Identity } from "../generated/live";
import { History, type Past } from "./history";

const FORMAT = 1;
const MOST_MIB = 256;

export interface Recording {
  agent: Identity;
  past: Past;
}

const [text, whole] = [v.string(), v.pipe(v.number(), v.safeInteger(), v.minValue(0))];
const list = <Item extends v.GenericSchema>(item: Item) => v.nullable(v.array(item));

const Node = v.object({
  ...v.entriesFromList(["key", "type", "name", "category", "params", "summary", "path"], text),
  parent: v.pipe(v.number(), v.integer()),
  calls: v.boolean(),
  mark: v.optional(text, ""),
});

const Nodes = v.pipe(
  v.array(Node),
  v.everyItem(
    ({ parent }, i) => (i === 0 ? parent === -1 : parent >= 0 && parent < i),
    "a node comes before its parent",
  ),
  v.check((nodes) => new Set(nodes.map(({ key }) => key)).size === nodes.length, "two nodes have one key"),
);

const Span = v.object({
  ...v.entriesFromList(["seq", "from", "to", "tree"], whole),
  ...v.entriesFromList(["start", "until"], v.number()),
  mode: v.picklist(["ticked", "stopped", "joined", "changed", "asleep", "skipped", "treeless", "gone"]),
  events: list(whole),
  values: list(v.object({ path: text, type: text, world: v.boolean(), value: text })),
  situation: text,
  heard: v.optional(list(text), null),
  read: v.optional(list(v.object({ of: text, value: text })), null),
  why: list(
    v.object({
      ...v.entriesFromList(["node", "depth"], whole),
      ...v.entriesFromList(["subject", "text"], text),
      tone: v.picklist(["success", "failure", "running", "halted", ""]),
    }),
  ),
  choices: list(
    v.object({
      node: whole,
      margin: v.number(),
      scores: list(v.object({ node: whole, value: v.nullable(v.number()) })),
    }),
  ),
});

const Heading = v.looseObject({ kind: v.literal("timeline"), format: whole });

const Body = v.object({
  agent: v.object({ name: text, id: whole, tree: text }),
  frames: v.pipe(whole, v.minValue(1)),
  byTurns: v.optional(v.boolean()),
  trees: v.array(v.object({ id: whole, name: text, nodes: Nodes })),
  spans: v.pipe(
    v.array(Span),
    v.nonEmpty("there are none"),
    v.everyItem(({ seq, from, to }, i, all) => {
      const before = all[i - 1];
      return from <= to && (!before || (before.seq < seq && before.to <= from));
    }, "they are out of order"),
  ),
});

export function writeRecording({ agent, past }: Recording): File {
  const trees = [...past.shapes].filter(([id]) => past.moments.some(({ tree }) => tree === id));
  const body: v.InferInput<typeof Body> = {
    agent,
    frames: past.kept,
    byTurns: past.byTurns,
    trees: trees.map(([id, shape]) => ({ id, ...shape })),
    spans: past.moments.map(({ changes, statuses, ...span }) => span),
  };
  const stem = (agent.name || `entity-${agent.id}`).replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60);
  // Not .json, or a file saved among the trees would be taken for one.
  const name = `${stem}-${past.moments.at(-1)?.to}.timeline`;
  return new File([JSON.stringify({ kind: "timeline", format: FORMAT, ...body }), "\n"], name);
}

/** Throws an error that says why, if the file is not a timeline. */
export async function readRecording(file: File): Promise<Recording> {
  if (file.size > MOST_MIB * 2 ** 20) throw new Error(`it is larger than ${MOST_MIB} MiB`);
  const json = v.safeParse(v.pipe(text, v.parseJson()), await file.text());
  if (!json.success) throw new Error("it is not JSON in UTF-8, or has been cut short");
  if (!v.is(Heading, json.output)) throw new Error("it is not a timeline");
  const { format } = json.output;
  if (format !== FORMAT) throw new Error(`it has format ${format}, and this version of Thicket reads format ${FORMAT}`);
  const body = v.safeParse(Body, json.output, { abortEarly: true });
  if (!body.success) throw new Error(`it is damaged at ${v.getDotPath(body.issues[0])}: ${body.issues[0].message}`);

  const { agent, frames, byTurns, trees, spans } = body.output;
  const shapes = new Map(trees.map(({ id, ...shape }) => [id, shape]));
  const history = new History(byTurns);
  history.add(spans, 0, shapes);
  return { agent, past: { moments: history.moments, shapes, kept: frames, byTurns } };
}
