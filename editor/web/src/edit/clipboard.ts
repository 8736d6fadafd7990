// The system's clipboard holds a branch's JSON. What the branch needs besides is kept in the browser's storage,
// for any tab that pastes the same text.

import { clone, elements, get, type Json, members, object, textAt } from "../model/json";
import { type Place, typeOf } from "../model/nodes";
import { compact, parse } from "../model/source";
import { accepts, detached, insert } from "../model/tree";
import { declarationOf, namesIn, setVariable, variablesOf } from "../model/variables";
import { listOf } from "../words";
import { NO_ROOM, nextSlot } from "./actions";
import type { Editing } from "./context";

const KEY = "thicket-copied";

const lastCopied = () => parse(localStorage.getItem(KEY) ?? "");

/** Returns whether the clipboard took it. */
export function copy(e: Editing, place: Place) {
  const node = detached(e.catalog, place);
  const used = namesIn(e.catalog, node);
  const variables = variablesOf(e.json).flatMap(({ key, value }) => (used.has(key) ? [[key, value]] : []));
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
      compact(object({ node, shelf: object(node.shelf), variables: object(Object.fromEntries(variables)) })),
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
  const fresh: Json[] = nodes.map((node) => ({ ...clone(node), shelf }));
  for (const node of fresh.toReversed()) {
    if (!slot || !accepts(e.catalog, json, slot)) return e.workspace.notify(NO_ROOM, "error");
    json = insert(e.catalog, json, slot, node);
  }
  const brought = members(get(extras, "variables")).filter(({ key }) => !declarationOf(json, key));
  const pasted = brought.reduce((file, { key, value }) => setVariable(file, key, clone(value)), json);
  e.workspace.edit(() => pasted, { select: fresh[0]?.id });
  if (brought.length > 0)
    e.workspace.notify(
      `Pasted with its variables: ${listOf(brought.map(({ key, value }) => `${key} (${textAt(value, "type")})`))}.`,
    );
}

/** The menu's Paste. Unlike the key's, it has to ask the browser. */
export async function askToPaste(e: Editing) {
  const text = await navigator.clipboard?.readText().catch(() => undefined);
  if (text === undefined)
    e.workspace.notify("The browser does not let the menu read the clipboard. Paste with the keys.", "error");
  else if (e.workspace.draft?.history.present.source.json === e.json) paste(e, text);
}
