// Where a tree names events: in a param or a transition's field that is called "event", and in a variable that receives one.
import type { Catalog } from "./catalog";
import {
  elements,
  fromPlain,
  get,
  type Json,
  mapItems,
  mapShelf,
  removeAt,
  set,
  stringOf,
  textAt,
  unlessEmpty,
} from "./json";
import { paramOf, places, setParam, update } from "./nodes";
import { machineOf } from "./states";

/** Passes each through `map`. If that gives none, a transition goes and a variable stops receiving; a node stays as it is. */
export function mapEvents(catalog: Catalog, file: Json, map: (name: string) => string | undefined): Json {
  const dropped = (holder: Json) => !!textAt(holder, "event") && map(textAt(holder, "event")) === undefined;
  const renamed = (value: Json) => {
    const name = stringOf(value);
    const next = name && map(name);
    return next && next !== name ? fromPlain(next) : value;
  };
  const within = (holder: Json) => mapItems(holder, (value, key) => (key === "event" ? renamed(value) : value));

  for (const id of places(file).keys()) {
    file = update(file, id, (node) => {
      node = mapItems(node, (value, key) => (key === "params" ? within(value) : value));
      node = mapShelf(node, (value, key) => (key === "param event" ? renamed(value) : mapItems(value, within)));
      const name = machineOf(catalog, node)?.name ?? "";
      const list = paramOf(node, name);
      const kept =
        list && elements(list).reduceRight((rest, one, i) => (dropped(one) ? removeAt(rest, i) : rest), list);
      const next = kept && mapItems(kept, within);
      return next && next !== list ? setParam(node, name, unlessEmpty(next)) : node;
    });
  }
  const receiver = (variable: Json) => (dropped(variable) ? set(variable, "event", undefined) : within(variable));
  const variables = get(file, "variables");
  return variables ? mapItems(file, (value) => (value === variables ? mapItems(value, receiver) : value)) : file;
}

export function eventsOf(catalog: Catalog, file?: Json): string[] {
  const names = new Set<string>();
  if (file) mapEvents(catalog, file, (name) => names.add(name) && name);
  return [...names].sort();
}
