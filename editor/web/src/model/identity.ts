// Which node is which, between two versions of a file.

import { get, type Json, members } from "./json";
import { childrenOf, nameOf, places, typeOf } from "./nodes";
import { compact } from "./source";

/** The nodes that no other in their file is written like. */
function singular(file: Json): Map<string, Json | undefined> {
  const byText = new Map<string, Json | undefined>();
  for (const { node } of places(file).values()) {
    const text = compact(node);
    byText.set(text, byText.has(text) ? undefined : node);
  }
  return byText;
}

const LIKENESSES: ((json: Json) => string)[] = [compact, (json) => `${typeOf(json)} ${nameOf(json)}`, typeOf];

/** Gives content that was read afresh the ids of what it continues, so that the selection and the folds stay put. */
export function reconcile(old: Json, next: Json): Json {
  const heirs = new Map<Json, Json>();
  const known = singular(old);
  for (const [text, node] of singular(next)) {
    const twin = known.get(text);
    if (node && twin) heirs.set(node, twin);
  }
  const claimed = new Set(heirs.values());
  const claim = (value: Json, twin?: Json) => {
    if (!twin || heirs.has(value) || claimed.has(twin)) return;
    heirs.set(value, twin);
    claimed.add(twin);
  };
  const pairUp = (was: Json, now: Json) => {
    if (now.kind === "object") return now.items.map(({ key, value }) => claim(value, get(was, key)));
    for (const likeness of LIKENESSES) {
      const free = new Map<string, Json[]>();
      for (const { value } of was.items.toReversed()) {
        if (claimed.has(value)) continue;
        const alike = free.get(likeness(value)) ?? [];
        free.set(likeness(value), alike);
        alike.push(value);
      }
      for (const { value } of now.items) if (!heirs.has(value)) claim(value, free.get(likeness(value))?.pop());
    }
  };
  const visit = (now: Json): Json => {
    const was = heirs.get(now);
    if (was) pairUp(was, now);
    const items = now.items.map((item) => ({ ...item, value: visit(item.value) }));
    return { ...now, id: was?.id ?? now.id, shelf: was?.shelf, items };
  };
  claim(next, old);
  return visit(next);
}

const textOf = (json?: Json) => json && compact(json);
const ownText = (node: Json) =>
  members(node)
    .map(({ key, value }) => (key === "children" ? "" : key + compact(value)))
    .join("");
const childIds = (node: Json) =>
  childrenOf(node)
    .map(({ id }) => id)
    .join();

/** Where to look to see what has changed: at a node, the variables or the rest of the file. */
export function changeBetween(
  old: Json,
  next: Json,
  likely?: string,
): { part: "node" | "variables" | "tree"; node?: string } {
  const before = places(old);
  const [arrived, edited, parents]: [string[], string[], string[]] = [[], [], []];
  for (const [id, { node, parent }] of places(next)) {
    const was = before.get(id);
    if (!was || was.parent?.node.id !== parent?.node.id) arrived.push(id);
    else if (was.node !== node && childIds(was.node) !== childIds(node)) parents.push(id);
    else if (was.node !== node && ownText(was.node) !== ownText(node)) edited.push(id);
  }
  const changed = [...arrived, ...edited, ...parents];
  const [had, has] = [old, next].map((file) => get(file, "variables"));
  const declared = members(had).length !== members(has).length;
  if (textOf(had) !== textOf(has) && !(declared && changed.length > 0)) return { part: "variables" };
  if (changed.length === 0) return { part: before.size === places(next).size ? "tree" : "node" };
  const near = [likely, places(next).get(likely ?? "")?.parent?.node.id].some((id) => id && changed.includes(id));
  return { part: "node", node: arrived[0] ?? (near ? likely : changed[0]) };
}
