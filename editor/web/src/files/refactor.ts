// Changes that reach from one file into others.
import { eventsOf, mapEvents } from "../model/events";
import { fromPlain, get, type Json, set } from "../model/json";
import { nameOf, places, typeOf } from "../model/nodes";
import * as script from "../model/script";
import { rename } from "../model/states";
import { folderOf, reach, redirect, renameGiven, shortNameOf } from "../model/uses";
import { declarationOf, namesIn, renameVariable, scopeOf, setVariable } from "../model/variables";
import { fewOf, listOf } from "../words";
import { ABSENT, isReadOnly, jsonOf } from "./doc";
import type { Plan } from "./plan";
import type { Relations } from "./relations";

export function renameFile(plan: Plan, from: string, to: string) {
  const [users, tests, callers] = [plan.users(from), plan.testsOf(from), plan.testsReaching(from)];
  const tied = [...users, ...plan.uses(from)];
  const [old, next, tested] = [shortNameOf(from), shortNameOf(to), plan.isTest(from) && plan.treeOf(from)];
  if (folderOf(from) !== folderOf(to) && tied.length > 0)
    plan.refusal = `It must stay in the folder of ${listOf(tied)}.`;
  if (plan.isTree(from)) plan.mindBroken(old, from);

  plan.change(from, (json) => (nameOf(json) === old ? set(json, "name", fromPlain(next)) : json));
  for (const user of users) plan.change(user, (json) => redirect(plan.catalog, user, json, from, to));
  for (const test of callers) plan.change(test, (json) => script.renameCall(json, old, next));
  plan.move(from, to);
  for (const test of tests) {
    const moved = folderOf(to) + folderOf(test).slice(folderOf(from).length) + next;
    const file = moved + test.slice(folderOf(test).length + old.length);
    if (!plan.doc(file).absent) plan.refusal = `Its test would become ${file}, which exists already.`;
    plan.move(test, file);
  }
  if (tested && plan.treeOf(to) !== tested) {
    plan.refusal = `A test of ${tested} is called ${shortNameOf(tested)}.SOMETHING.test, and lies beside it or a folder below.`;
  }
  plan.shows = to;
}

export function deleteFile(plan: Plan, file: string) {
  const users = plan.users(file);
  if (users.length > 0) plan.refusal = `It is used by ${listOf(users)}. Take it out there first.`;
  if (plan.doc(file).unreadable && !plan.doc(file).text)
    plan.refusal = "It cannot be read, so it could not be brought back.";
  if (plan.isTree(file)) plan.mindBroken(shortNameOf(file), file);
  plan.shows = plan.isTest(file) ? plan.treeOf(file) : file;
  for (const gone of [file, ...plan.testsOf(file)]) plan.docs.set(gone, ABSENT);
}

/** The trees that have a variable in common with one. */
function sharers(plan: Plan, file: string, name: string) {
  const scope = scopeOf(declarationOf(plan.json(file), name));
  if (scope === "tree") return [file];
  const near = scope === "agent" ? [file, ...reach(file, (f) => [...plan.users(f), ...plan.uses(f)])] : plan.trees;
  return near.filter((tree) => plan.mayMention(tree, name) && scopeOf(declarationOf(plan.json(tree), name)) === scope);
}

/** Renames a variable of some trees where callers, kinds and tests give it a value. With no new name, those values go. */
function followVariable(plan: Plan, declaring: string[], from: string, to?: string) {
  const [first = ""] = declaring;
  const shared = scopeOf(declarationOf(plan.json(first), from)) !== "tree";
  const users = [...new Set(declaring.flatMap((file) => reach(file, plan.users)))];
  const owners = [...declaring, ...users.filter((user) => declaring.includes(plan.lineage(user).at(-1) ?? ""))];
  for (const user of users) plan.change(user, (json) => renameGiven(plan.catalog, user, json, owners, from, to));
  for (const test of plan.testsOf(...declaring, ...users)) {
    const tree = plan.treeOf(test) ?? "";
    const owns = (call?: string) => shared || owners.includes(call ? `${folderOf(tree)}${call}.json` : tree);
    plan.change(test, (json) => script.renameValue(json, from, to, owns));
  }
  plan.mindBroken(from);
}

export function renameVariableEverywhere(plan: Plan, file: string, from: string, to: string) {
  const declaring = sharers(plan, file, from);
  const taken = declaring.filter((tree) => declarationOf(plan.json(tree), to));
  if (taken.length > 0) plan.refusal = `It is shared with ${listOf(taken)}, where there is a ${to} already.`;
  followVariable(plan, declaring, from, to);
  for (const tree of declaring) plan.change(tree, (json) => renameVariable(plan.catalog, json, from, to));
}

export function deleteVariable(plan: Plan, file: string, name: string) {
  if (sharers(plan, file, name).length === 1) followVariable(plan, [file], name);
  if (namesIn(plan.catalog, get(plan.json(file), "root")).has(name)) {
    plan.caveats.push(`Nodes of ${file} use ${name}. The tree will not load until you change them.`);
  }
  plan.change(file, (json) => setVariable(json, name));
}

/** Whether a name stands for a node in a tree or in those that it runs. */
function isKnown(plan: Relations, tree: string, name: string, but?: Json) {
  const has = (json?: Json) =>
    !!json &&
    [...places(json).values()].some(({ node }) => node !== but && (nameOf(node) === name || typeOf(node) === name));
  return [tree, ...reach(tree, plan.uses)].some((file) => has(plan.json(file)));
}

/** The tests that know a node by a name which no node has any more. */
const testsMissing = (plan: Plan, file: string, name: string) =>
  plan
    .testsReaching(file)
    .filter((test) => script.namesNode(plan.json(test), name) && !isKnown(plan, plan.treeOf(test) ?? "", name));

/** Why tests could not tell a node from another under a new label, or "". */
export function labelMistake(files: Relations, file: string, node: Json | undefined, label: string) {
  const [old, name] = [nameOf(node), label || typeOf(node)];
  const tests =
    old && old !== name ? files.testsReaching(file).filter((test) => script.namesNode(files.json(test), old)) : [];
  const confused = tests.filter((test) => isKnown(files, files.treeOf(test) ?? "", name, node));
  return confused.length > 0 ? `${fewOf(confused)} could not tell it from the other ${name}.` : "";
}

/** Gives the tests of a tree a row for each type of leaf that it has just gained. They would all fail without one. */
export function scriptNewLeaves(plan: Plan, file: string) {
  const typesIn = (json?: Json) => new Set([...(json ? places(json).values() : [])].map(({ node }) => typeOf(node)));
  const had = typesIn(jsonOf(plan.drafts.get(file)?.doc));
  for (const type of typesIn(plan.json(file))) {
    const { category, builtIn } = plan.catalog.get(type) ?? {};
    const row = category && !builtIn && !had.has(type) && { action: "R*", condition: "F*" }[category as string];
    for (const test of row ? plan.testsReaching(file).filter((test) => !isReadOnly(plan.doc(test))) : []) {
      plan.change(test, (json) =>
        get(json, type) ? json : set(json, type, fromPlain(row), [type, "@tps", script.FRAMES]),
      );
    }
  }
}

/** Changes a node's label, and with it the transitions and the tests that know the node by that. */
export function relabel(plan: Plan, file: string, id: string, name: string) {
  const json = plan.json(file);
  const node = json && places(json).get(id)?.node;
  if (labelMistake(plan, file, node, name)) return;
  plan.change(file, (old) => rename(plan.catalog, old, id, name));
  for (const test of nameOf(node) ? testsMissing(plan, file, nameOf(node)) : []) {
    plan.change(test, (old) => script.renameNode(old, nameOf(node), name || typeOf(node)));
  }
}

/** Warns of the tests that expect a state which has just been deleted. */
export function mindState(plan: Plan, file: string, name: string) {
  const tests = testsMissing(plan, file, name).filter((test) => script.expectsNode(plan.json(test), name));
  if (tests.length > 0)
    plan.caveats.push(`These tests expect ${name}, and will fail until you change them: ${listOf(tests)}.`);
}

/** Renames an event in every tree and test. With no new name, it takes the event out wherever it can. */
export function renameEvent(plan: Plan, from: string, to?: string) {
  const mentions = (file: string) => plan.mayMention(file, from);
  const using = plan.trees.filter(
    (tree) => to && plan.mayMention(tree, to) && eventsOf(plan.catalog, plan.json(tree)).includes(to),
  );
  if (using.length > 0)
    plan.caveats.push(`There is an event ${to} already, in ${fewOf(using)}. The two would become one.`);
  const follow = (name: string) => (name === from ? to : name);
  for (const test of plan.tests.filter(mentions)) plan.change(test, (json) => script.mapSignals(json, follow));
  for (const tree of plan.trees.filter(mentions)) plan.change(tree, (json) => mapEvents(plan.catalog, json, follow));
  const left = plan.trees.filter((tree) => plan.json(tree) && plan.doc(tree).text.includes(JSON.stringify(from)));
  if (left.length > 0) plan.caveats.push(`A node or a value still has the name ${from} in ${listOf(left)}.`);
  plan.mindBroken(from);
}
