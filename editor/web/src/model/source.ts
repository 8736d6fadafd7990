// Reads text into Json and writes it back, byte for byte wherever it was not edited.

import { type Node, parseTree } from "jsonc-parser";
import { type Json, newId, scalar } from "./json";

/** The habits of a file, which new parts of it follow. */
interface Style {
  lead: string;
  tail: string;
  newline: string;
  indent: string;
  /** One member a line, as JSON.stringify writes, and not one node a line. */
  expanded: boolean;
}

/** A file's text, and its content if that is a JSON object. */
export interface Source {
  text: string;
  json?: Json;
  style: Style;
}

const PLAIN: Style = { lead: "", tail: "\n", newline: "\n", indent: "  ", expanded: false };

// In a gap, this stands for the indentation of the line on which the container opens, so that a branch which
// moves to another depth is indented to suit it.
const BASE = "\0";
const MAX_DEPTH = 600;

const indentAfter = (gap: string, current: string) => /\n([ \t]*)[^\n]*$/.exec(gap)?.[1] ?? current;

/** Returns undefined for anything but strict JSON. */
export function parse(text: string): Json | undefined {
  let line = indentAfter(`\n${/^\s*/.exec(text)?.[0]}`, "");
  const convert = (node: Node, depth: number): Json => {
    if (depth > MAX_DEPTH) throw new RangeError("too deep");
    if (node.type !== "object" && node.type !== "array")
      return scalar(text.slice(node.offset, node.offset + node.length));
    const base = line;
    const gaps: string[] = [];
    let position = node.offset + 1;
    const gapTo = (end: number) => {
      const gap = text.slice(position, end);
      const start = gap.lastIndexOf("\n") + 1;
      line = indentAfter(gap, line);
      gaps.push(
        start > 0 && gap.startsWith(base, start) ? gap.slice(0, start) + BASE + gap.slice(start + base.length) : gap,
      );
    };
    const items = (node.children ?? []).map((child) => {
      const [key, value = child] = child.type === "property" ? (child.children ?? []) : [];
      gapTo(child.offset);
      position = value.offset + value.length;
      return { key: key?.value ?? "", head: text.slice(child.offset, value.offset), value: convert(value, depth + 1) };
    });
    gapTo(node.offset + node.length - 1);
    return { id: newId(), kind: node.type, raw: "", items, gaps };
  };
  try {
    JSON.parse(text);
    const root = parseTree(text);
    return root && convert(root, 0);
  } catch {
    return undefined;
  }
}

export function read(text: string): Source {
  const json = parse(text);
  const style = {
    lead: text.slice(0, text.length - text.trimStart().length),
    tail: text.slice(text.trimEnd().length),
    newline: text.includes("\r\n") ? "\r\n" : "\n",
    indent: /\n([ \t]+)\S/.exec(text)?.[1] ?? PLAIN.indent,
    expanded: /"root"\s*:\s*\{[ \t\r]*\n/.test(text),
  };
  return { text, style, json: json?.kind === "object" ? json : undefined };
}

function print(json: Json, style: Style, tall: (key: string, depth: number) => boolean): string {
  let line = indentAfter(`\n${style.lead}`, "");
  let out = "";
  const visit = ({ kind, raw, items, gaps }: Json, key: string, depth: number) => {
    if (kind === "scalar") {
      out += raw;
      return;
    }
    const base = line;
    const chosen = (i: number) => {
      const comma = i > 0 && i < items.length ? "," : "";
      if (items.length === 0 || !tall(key, depth)) return comma && ", ";
      return comma + style.newline + BASE + (i < items.length ? style.indent : "");
    };
    const gap = (i: number) => {
      const text = (gaps?.[i] ?? chosen(i)).replace(BASE, base);
      line = indentAfter(text, line);
      out += text;
    };
    out += kind === "object" ? "{" : "[";
    items.forEach((item, i) => {
      gap(i);
      if (kind === "object") out += item.head ?? `${JSON.stringify(item.key)}: `;
      visit(item.value, item.key, depth + 1);
    });
    gap(items.length);
    out += kind === "object" ? "}" : "]";
  };
  visit(json, "", 0);
  return out;
}

/** The source with new content. New parts are laid out as Catalog.Marshal would, unless the file is expanded. */
export function write(json: Json, style = PLAIN): Source {
  const tall = (key: string, depth: number) =>
    style.expanded || depth === 0 || key === "children" || (depth === 1 && (key === "variables" || key === "@frames"));
  return { json, style, text: style.lead + print(json, style, tall) + style.tail };
}

/** A value on one line. */
export function compact(json: Json): string {
  if (json.kind === "scalar") return json.raw;
  if (json.kind === "array") return `[${json.items.map(({ value }) => compact(value)).join(", ")}]`;
  return `{${json.items.map(({ key, value }) => `${JSON.stringify(key)}: ${compact(value)}`).join(", ")}}`;
}

export const withPlainLineEnds = (text: string) => text.replace(/\r\n?/g, "\n");

/** The least stretch of a text to replace, to get another. */
export function difference(old: string, next: string) {
  const most = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === next[head]) head++;
  while (tail < most - head && old[old.length - 1 - tail] === next[next.length - 1 - tail]) tail++;
  return { from: head, to: old.length - tail, insert: next.slice(head, next.length - tail) };
}

/** Takes an edit that was made with plain line ends. The lines that it does not touch keep theirs. */
export function retyped({ text, style }: Source, next: string): string {
  const { from, to, insert } = difference(withPlainLineEnds(text), next);
  const offset = (plain: number) => {
    let at = 0;
    for (let i = 0; i < plain; i++) at += text.startsWith("\r\n", at) ? 2 : 1;
    return at;
  };
  return text.slice(0, offset(from)) + insert.replaceAll("\n", style.newline) + text.slice(offset(to));
}
