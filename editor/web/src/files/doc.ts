// One version of one file.
import type { Content } from "../generated/files";
import { reconcile } from "../model/identity";
import { get, type Json } from "../model/json";
import { read, type Source, write } from "../model/source";

export interface Doc extends Content {
  /** There is no such file. */
  absent?: boolean;
  /** Why its text cannot be shown. */
  unreadable?: string;
}

/** A file on disk. */
export interface Stored extends Doc {
  version: string;
}

export const ABSENT: Stored = { text: "", encoding: "", mode: 0, version: "", absent: true };

export const same = (a: Doc, b: Doc) =>
  !a.absent === !b.absent && a.text === b.text && a.encoding === b.encoding && !a.unreadable === !b.unreadable;

export const isReadOnly = ({ mode, absent }: Doc) => !absent && mode !== 0 && (mode & 0o200) === 0;

/** `known` is the latest content that was JSON, whose ids the next takes over. */
const parsed = new WeakMap<Doc, Source & { known?: Json }>();

/** Reads a text when it is first asked for. Its nodes then take the ids of those that they continue in `former`. */
export function sourceOf(doc: Doc, former?: Doc): Source {
  let source = parsed.get(doc);
  if (!source) {
    const [fresh, known] = [read(doc.unreadable ? "" : doc.text), former && parsed.get(former)?.known];
    const json = known && fresh.json ? reconcile(known, fresh.json) : fresh.json;
    source = { ...fresh, json, known: json ?? known };
    parsed.set(doc, source);
  }
  return source;
}

export const jsonOf = (doc?: Doc) => doc && sourceOf(doc).json;

export const withText = ({ encoding, mode }: Doc, text: string): Doc => ({ text, encoding, mode });

export function withJson(doc: Doc, json: Json): Doc {
  const source = write(json, doc.absent ? undefined : sourceOf(doc).style);
  const next = withText(doc, source.text);
  parsed.set(next, { ...source, known: json });
  return next;
}

export const TEST_SUFFIX = ".test.json";

export const isTest = (file: string, doc: Doc) =>
  (file.endsWith(TEST_SUFFIX) || (doc.text.includes('"@frames"') && !!get(jsonOf(doc), "@frames"))) &&
  !get(jsonOf(doc), "root");
