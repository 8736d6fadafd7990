// Makes tests: a blank one, or one of what a timeline shows. Each throws what the user should be told.
import type { Recorded } from "../generated/files";
import { fromPlain } from "../model/json";
import { freeName, nameOf, places, setName, typeOf, update } from "../model/nodes";
import { FRAMES } from "../model/script";
import { fewOf } from "../words";
import * as disk from "./disk";
import { ABSENT, withJson, withText } from "./doc";
import { draftOf, isDirty, unsaved } from "./document";
import { compiledNodes } from "./findings";
import type { Plan } from "./plan";
import type { Planning, Workspace } from "./workspace";

function changesWith(workspace: Workspace, planning: Planning) {
  const drafts = new Map(workspace.state.document.drafts);
  for (const [file, doc] of workspace.plan(planning).docs)
    drafts.set(file, { ...draftOf(workspace.state.document, file), doc });
  return disk.changesOf(drafts.values());
}

/** In a new test every condition is false and every action runs, and it expects what the tree then does. */
export async function newTest(workspace: Workspace, file: string) {
  const writing = (test: object) => (plan: Plan) => plan.docs.set(file, withJson(ABSENT, fromPlain(test)));
  const play = (test: object) => disk.play(file, changesWith(workspace, writing(test)));
  await disk.requireVacant(file);
  const { shape, rows } = await play({ [FRAMES]: {} });
  if (!shape) throw new Error("Its tree does not load. Mend that first.");
  const entries = Object.fromEntries(rows?.map(({ key, usual }) => [key, `${usual}*`]) ?? []);
  const first = (await play({ ...entries, [FRAMES]: { 0: {} } })).scenes?.[0];
  workspace.apply(writing({ ...entries, [FRAMES]: { 0: { expect: { running: first?.running ?? [] } } } }));
  workspace.open(file);
}

/** Part of an agent's timeline. */
export interface Stretch {
  tree: string;
  paths: string[];
  /** All that is known up to its end, since a test may have to begin earlier. */
  ticks: Recorded[];
  from: number;
}

/** Why a stretch cannot be replayed. */
export class Unreplayable extends Error {
  constructor(
    readonly node: number,
    cause: string,
  ) {
    super(cause);
  }
}

/** Gives a label to each of some leaves that has none, or shares one, so that a test can tell them apart. */
function label(plan: Plan, tree: string, twins: readonly number[]) {
  const nodes = compiledNodes(plan, tree);
  const taken = nodes.flatMap(({ node }) => [nameOf(node), typeOf(node)]);
  for (const { file, node } of new Map(
    twins.flatMap((i) => (nodes[i] ? [[nodes[i].node.id, nodes[i]]] : [])),
  ).values()) {
    const name = freeName([...taken, `${typeOf(node)} `], `${typeOf(node)} `);
    taken.push(name);
    plan.change(file, (json) =>
      nameOf(places(json).get(node.id)?.node) ? json : update(json, node.id, (old) => setName(old, name)),
    );
  }
}

export async function testOf(workspace: Workspace, { tree, ...stretch }: Stretch) {
  const file = workspace.files.fileOf(tree);
  if (!file) throw new Error(`the tree ${tree} has no file in this folder`);
  const ask = (planning: Planning) => disk.replay({ ...stretch, file, changes: changesWith(workspace, planning) });
  let replay = await ask(() => {});
  const twins = replay.twins ?? [];
  if (twins.length > 0) replay = await ask((plan) => label(plan, file, twins));
  const edited = isDirty(draftOf(workspace.state.document, file))
    ? `, or else your unsaved edit of ${file} is the cause`
    : "";
  if (replay.cause) throw new Unreplayable(replay.node, replay.cause + edited);

  const test = workspace.files.testName(file, `frame-${stretch.ticks.at(-1)?.to}`);
  const alone = unsaved(workspace.state.document).length === 0;
  const plan = workspace.apply((plan) => {
    label(plan, file, twins);
    plan.docs.set(test, withText(ABSENT, replay.text));
    plan.shows = test;
  });
  if (!plan) throw new Error(workspace.state.notice?.text);
  if (alone) await workspace.save();
  workspace.see({ frame: ((await workspace.check()).performance?.frames ?? 1) - 1 });
  const labelled = [...plan.docs.keys()].filter((other) => other !== test);
  const news = [
    `${isDirty(draftOf(workspace.state.document, test)) ? "Not saved yet" : "Saved"}. It expects what happened, so change what should differ. Its frame 0 is ${replay.from} in the timeline.`,
    labelled.length > 0 && `Leaves that were alike got labels in ${fewOf(labelled)}.`,
  ];
  workspace.notify(news.filter(Boolean).join(" "), "warning");
}
