// A designer's test: a row of letters for each leaf, and under "@frames" what happens and is expected.
import {
  elements,
  fromPlain,
  get,
  insertAt,
  type Json,
  mapItems,
  members,
  object,
  removeAt,
  renameKey,
  set,
  stringOf,
  textAt,
  unlessEmpty,
} from "./json";

export const FRAMES = "@frames";
export const CUE_KEYS = ["note", "time", "signal", "set", "expect"];
export const NODE_LISTS = ["running", "started", "halted"] as const;

export const lettersOf = (test: Json | undefined, key: string) => textAt(test, key).replace(/\*$/, "");
export const letterAt = (letters: string, frame: number) => letters[Math.min(frame, letters.length - 1)];

/** Lets every row go on for ever, so that the test may grow. */
const loosened = (test: Json) =>
  mapItems(test, (value) => (stringOf(value)?.match(/[^*]$/) ? fromPlain(`${stringOf(value)}*`) : value));

/** Gives a row a letter in one frame or, if `onward`, until the row next changes. */
export function withLetter(test: Json, key: string, old: string, frame: number, letter: string, onward: boolean) {
  const padded = (old || letter).padEnd(frame + 2, old.at(-1) ?? letter);
  let end = frame + 1;
  while (onward && end < padded.length && padded[end] === padded[frame]) end++;
  const letters = padded.slice(0, frame) + letter.repeat(end - frame) + padded.slice(end);
  let length = letters.length;
  while (length > 1 && letters[length - 1] === letters[length - 2]) length--;
  return set(loosened(test), key, fromPlain(`${letters.slice(0, length)}*`), [key, "@tps", FRAMES]);
}

export const cuesOf = (test?: Json) =>
  new Map(members(get(test, FRAMES)).map(({ key, value }) => [Number(key), value]));

/** "@frames" stays when it is empty, since that is how a game tells a test from a tree. */
export function withCue(test: Json, frame: number, cue?: Json) {
  const frames = get(test, FRAMES)?.kind === "object" ? (get(test, FRAMES) as Json) : object();
  const at = frames.items.findIndex(({ key }) => Number(key) >= frame);
  const key = frames.items[at]?.key;
  if (key !== undefined && Number(key) === frame) return set(test, FRAMES, set(frames, key, cue));
  return cue ? set(loosened(test), FRAMES, insertAt(frames, at < 0 ? frames.items.length : at, cue, `${frame}`)) : test;
}

const inMember = (json: Json, keys: readonly string[], change: (value: Json) => Json) =>
  mapItems(json, (value, key) => (keys.includes(key) ? change(value) : value));

const inCues = (test: Json, change: (cue: Json) => Json) =>
  inMember(test, [FRAMES], (frames) => mapItems(frames, change));

type Mapping = (name: string) => string | undefined;

function mapKeys(values: Json, map: Mapping) {
  for (const { key } of members(values)) {
    const next = map(key);
    if (next !== key) values = next === undefined ? set(values, key, undefined) : renameKey(values, key, next);
  }
  return values;
}

/** An element is a name, or an object whose keys are. */
function mapNames(list: Json, map: Mapping) {
  return elements(list).reduceRight((rest, item, i) => {
    const name = stringOf(item);
    const renamed = name === undefined || map(name) === name ? mapKeys(item, map) : map(name) && fromPlain(map(name));
    if (renamed === item) return rest;
    const next = renamed && (renamed.kind === "object" ? unlessEmpty(renamed) : renamed);
    return next ? mapItems(rest, (value) => (value === item ? next : value)) : removeAt(rest, i);
  }, list);
}

const mapValues = (test: Json, map: Mapping) =>
  inCues(test, (cue) =>
    inMember(
      inMember(cue, ["set"], (values) => mapKeys(values, map)),
      ["expect"],
      (expect) => inMember(expect, ["variables"], (values) => mapKeys(values, map)),
    ),
  );

// A subtree's variable is written after the calls that lead to it: "patrol#2/speed".
const calleeIn = (step?: string) => step?.replace(/#\d+$/, "");

/** `owns` says whether the variable is that of the tree which a call leads to or, without one, of the tested tree. */
export const renameValue = (test: Json, from: string, to: string | undefined, owns: (call?: string) => boolean) =>
  mapValues(test, (key) => {
    const calls = key.split("/");
    return calls.pop() === from && owns(calleeIn(calls.at(-1))) ? to && [...calls, to].join("/") : key;
  });

export const renameCall = (test: Json, from: string, to: string) =>
  mapValues(test, (key) =>
    key.replace(/[^/]+(?=\/)/g, (step) => (calleeIn(step) === from ? to + step.slice(from.length) : step)),
  );

const mapExpected = (test: Json, keys: readonly string[], map: Mapping) =>
  inCues(test, (cue) => inMember(cue, ["expect"], (expect) => inMember(expect, keys, (list) => mapNames(list, map))));

export const mapSignals = (test: Json, map: Mapping) =>
  inCues(mapExpected(test, ["signalled"], map), (cue) => inMember(cue, ["signal"], (list) => mapNames(list, map)));

export const renameNode = (test: Json, from: string, to: string) =>
  mapExpected(get(test, to) ? test : renameKey(test, from, to), NODE_LISTS, (name) => (name === from ? to : name));

export const expectsNode = (test: Json | undefined, name: string) =>
  !!test && mapExpected(test, NODE_LISTS, (other) => (other === name ? undefined : other)) !== test;

export const namesNode = (test: Json | undefined, name: string) => !!get(test, name) || expectsNode(test, name);
