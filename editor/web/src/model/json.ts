// Immutable JSON that remembers how it was written. An edit shares all that it does not touch.

export interface Json {
  /** Outlasts edits to the value's contents, and moves. */
  readonly id: string;
  readonly kind: "object" | "array" | "scalar";
  /** A scalar as written, so that 1.50 and 9007199254740993 stay as they are. */
  readonly raw: string;
  readonly items: readonly Item[];
  /** The text before each item and after the last, commas included. Absent, the writer chooses. */
  readonly gaps?: readonly string[];
  /** Values that an edit left no room for. They are not written, and return when there is room again. */
  readonly shelf?: Readonly<Record<string, Json>>;
}

export interface Item {
  readonly key: string;
  /** The key and colon as written. */
  readonly head?: string;
  readonly value: Json;
}

let lastId = 0;
export const newId = () => `n${++lastId}`;

export const scalar = (raw: string): Json => ({ id: newId(), kind: "scalar", raw, items: [] });

export const array = (values: readonly Json[]): Json => ({
  id: newId(),
  kind: "array",
  raw: "",
  items: values.map((value) => ({ key: "", value })),
});

export const object = (members: Record<string, Json> = {}): Json => ({
  id: newId(),
  kind: "object",
  raw: "",
  items: Object.entries(members).map(([key, value]) => ({ key, value })),
});

export function fromPlain(plain: unknown): Json {
  if (Array.isArray(plain)) return array(plain.map(fromPlain));
  if (typeof plain !== "object" || plain === null) return scalar(JSON.stringify(plain ?? null));
  return object(Object.fromEntries(Object.entries(plain).map(([key, value]) => [key, fromPlain(value)])));
}

export const members = (json?: Json): readonly Item[] => (json?.kind === "object" ? json.items : []);

export const elements = (json?: Json): Json[] => (json?.kind === "array" ? json.items.map((item) => item.value) : []);

/** Of duplicate keys the first counts, as in the loader. */
export const get = (json: Json | undefined, key: string) => members(json).find((item) => item.key === key)?.value;

export const stringOf = (json?: Json): string | undefined => (json?.raw[0] === '"' ? JSON.parse(json.raw) : undefined);

export const textAt = (json: Json | undefined, key: string) => stringOf(get(json, key)) ?? "";

/** A copy with new ids and no layout of its own. */
export const clone = (json: Json): Json => ({
  id: newId(),
  kind: json.kind,
  raw: json.raw,
  items: json.items.map(({ key, value }) => ({ key, value: clone(value) })),
  shelf: json.shelf,
});

export const isNull = (json?: Json) => !json || json.raw === "null";

export function shelve(json: Json, key: string, value?: Json): Json {
  const { [key]: _, ...rest } = json.shelf ?? {};
  return { ...json, shelf: value ? { ...rest, [key]: value } : rest };
}

/** Changes each member or element. If none changes, the result is the same object. */
export function mapItems(json: Json, change: (value: Json, key: string) => Json): Json {
  const items = json.items.map((item) => ({ ...item, value: change(item.value, item.key) }));
  return items.some((item, i) => item.value !== json.items[i]?.value) ? { ...json, items } : json;
}

/** Changes each value that has been put aside. If none changes, the result is the same object. */
export function mapShelf(json: Json, change: (value: Json, key: string) => Json): Json {
  const shelf = Object.entries(json.shelf ?? {}).map(([key, value]) => [key, change(value, key)] as const);
  return shelf.some(([key, value]) => value !== json.shelf?.[key])
    ? { ...json, shelf: Object.fromEntries(shelf) }
    : json;
}

export function insertAt(json: Json, index: number, value: Json, key = ""): Json {
  const count = json.items.length;
  const items = json.items.toSpliced(index, 0, { key, value });
  if (!json.gaps || count === 0) return { ...json, items, gaps: undefined };
  const open = json.gaps[0] ?? "";
  const neighbour = count > 1 ? json.gaps[Math.min(Math.max(index, 1), count - 1)] : undefined;
  const gap = neighbour ?? (open.includes("\n") ? `,${open}` : ", ");
  return { ...json, items, gaps: json.gaps.toSpliced(Math.max(index, 1), 0, gap) };
}

export function removeAt(json: Json, index: number): Json {
  const items = json.items.toSpliced(index, 1);
  return { ...json, items, gaps: items.length > 0 ? json.gaps?.toSpliced(Math.max(index, 1), 1) : undefined };
}

export const replaceAt = (json: Json, index: number, value: Json): Json => ({
  ...json,
  items: json.items.map((item, i) => (i === index ? { ...item, value } : item)),
});

/** Sets a member, or with undefined removes it. A new one goes before the first key that follows it in `order`. */
export function set(json: Json | undefined, key: string, value: Json | undefined, order: readonly string[] = []): Json {
  const target = json?.kind === "object" ? json : object();
  const index = target.items.findIndex((item) => item.key === key);
  if (index >= 0) return value ? replaceAt(target, index, value) : removeAt(target, index);
  if (!value) return target;
  const later = order.includes(key) ? order.slice(order.indexOf(key)) : [];
  const before = target.items.findIndex((item) => later.includes(item.key));
  return insertAt(target, before < 0 ? target.items.length : before, value, key);
}

export const renameKey = (json: Json, from: string, to: string): Json =>
  get(json, from)
    ? { ...json, items: json.items.map((item) => (item.key === from ? { key: to, value: item.value } : item)) }
    : json;

export const unlessEmpty = (json: Json) => (json.items.length > 0 ? json : undefined);
