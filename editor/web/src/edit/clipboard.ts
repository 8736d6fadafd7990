// The system's clipboard holds a branch's JSON. What the branch needs besides is kept in the browser's storage,
// for any tab that pastes the same text.

import { clone, elements, fromPlain, get, type Json, members, object, shelve, textAt } from "../model/json";
import { type Place, typeOf } from "../model/nodes";
import { compact, parse } from "../model/source";
import { accepts, detached, insert } from "../model/tree";
import { declarationOf, freeVariable, mapNode, namesIn, scopeOf, setVariable, variablesOf } from "../model/variables";
import { listOf } from "../words";
import { NO_ROOM, nextSlot } from "./actions";
import type { Editing } from "./context";

const KEY = "thicket-copied";

const lastCopied = () => parse(localStorage.getItem(KEY) ?? "");

/** The ids of the variables that this tab last copied, which outlast a change of name. */
let copiedIds = new Map<string, string>();

/** Returns whether the clipboard took it. */
export function copy(e: Editing, place: Place) {
  const node = detached(e.catalog, place);
  const used = namesIn(e.catalog, node);
  const variables = variablesOf(e.json).flatMap(({ key, value }) => (used.has(key) ? [[key, value]] : []));
  copiedIds = new Map(variablesOf(e.json).map(({ key, value }) => [`${e.state.current}/${key}`, value.id]));
  const onCopy = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", compact(node));
    event.preventDefault();
  };
  // navigator.clipboard is absent from a page served over plain HTTP by another machine.
  addEventListener("copy", onCopy);
  const taken = document.execCommand("copy");
  removeEventListener("copy", onCopy);
  try {
    localStorage.setItem(
      KEY,
      compact(
        object({
          node,
          shelf: object(node.shelf),
          variables: object(Object.fromEntries(variables)),
          file: fromPlain(e.state.current),
        }),
      ),
    );
  } catch {
    localStorage.removeItem(KEY); // with no room, the branch is pasted alone, and the check names what it lacks
  }
  if (!taken) e.workspace.notify("The browser does not let this page write to the clipboard.", "error");
  return taken;
}

/** Pastes nodes as they are cut from a file: one or several, with or without commas around them. */
export function paste(e: Editing, text: string) {
  const nodes = elements(
    parse(
      `[${text
        .replace(/^[\s,]+/, "")
        .trimEnd()
        .replace(/,$/, "")}]`,
    ),
  );
  if (nodes.length === 0 || !nodes.every(typeOf)) return e.workspace.notify("The clipboard holds no node.", "error");
  const slot = nextSlot(e);
  let json = e.json;
  if (!json) return;
  const copied = lastCopied();
  const original = get(copied, "node");
  const extras = original && nodes.map(compact).join() === compact(original) ? copied : undefined;
  const shelf = Object.fromEntries(members(get(extras, "shelf")).map(({ key, value }) => [key, clone(value)]));
  const { file, names, brought } = bringVariables(e, json, extras);
  const renamed = (node: Json) => mapNode(e.catalog, node, (name) => names.get(name) ?? name);
  const fresh = nodes.map((node) => renamed({ ...clone(node), shelf }));
  json = file;
  for (const node of fresh.toReversed()) {
    if (!slot || !accepts(e.catalog, json, slot)) return e.workspace.notify(NO_ROOM, "error");
    json = insert(e.catalog, json, slot, node);
  }
  const pasted = json;
  e.workspace.edit(() => pasted, { select: fresh[0]?.id });
  // Text from elsewhere comes without declarations, so its names can only mean this tree's variables.
  const bound = extras
    ? []
    : fresh.flatMap((node) => [...namesIn(e.catalog, node).keys()]).filter((name) => declarationOf(pasted, name));
  if (brought.length > 0) e.workspace.notify(`Pasted with its variables: ${listOf(brought)}.`);
  if (bound.length > 0) e.workspace.notify(`It now uses this tree's ${listOf(new Set(bound))}.`, "warning");
}

/** Declares the variables that a branch comes with. One gives way to a variable that has only its name in common with it. */
function bringVariables(e: Editing, file: Json, extras?: Json) {
  const [names, brought] = [new Map<string, string>(), [] as string[]];
  const coming = members(get(extras, "variables"));
  for (const { key, value } of coming) {
    const [origin, own] = [fromPlain([textAt(extras, "file"), key]), declarationOf(file, key)];
    const shared =
      scopeOf(value) !== "tree" && scopeOf(own) === scopeOf(value) && textAt(own, "type") === textAt(value, "type");
    const itself = variablesOf(file).find(
      (item) => item.value.id === copiedIds.get(`${textAt(extras, "file")}/${key}`),
    );
    if (itself) names.set(key, itself.key);
    if (itself) continue;
    if (own && (shared || textAt(extras, "file") === e.state.current)) continue;
    const earlier = variablesOf(file).find(
      ({ value: { shelf } }) => shelf?.origin && compact(shelf.origin) === compact(origin),
    );
    const name =
      earlier?.key ??
      (own
        ? freeVariable(
            file,
            key,
            coming.map((other) => other.key),
          )
        : key);
    names.set(key, name);
    if (earlier) continue;
    file = setVariable(file, name, shelve(clone(value), "origin", origin));
    brought.push(
      name === key ? `${key} (${textAt(value, "type")})` : `${key} as ${name}, since this tree has another ${key}`,
    );
  }
  return { file, names, brought };
}

/** The menu's Paste. Unlike the key's, it has to ask the browser. */
export async function askToPaste(e: Editing) {
  const text = await navigator.clipboard?.readText().catch(() => undefined);
  if (text === undefined)
    e.workspace.notify("The browser does not let the menu read the clipboard. Paste with the keys.", "error");
  else if (e.workspace.draft?.doc === e.draft?.doc) paste(e, text);
}
