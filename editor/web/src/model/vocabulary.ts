// What an expression can name.

import type { Fields } from "./catalog";

export const FUNCTIONS = {
  min: "(a, b, ...)",
  max: "(a, b, ...)",
  abs: "(x)",
  floor: "(x)",
  round: "(x)",
  ceil: "(x)",
  sqrt: "(x)",
  clamp: "(x, low, high)",
  random: "(low, high)",
  distance: "(from, to)",
  point: "(x, y)",
};

export const CONSTANTS = {
  target: "entity",
  self: "entity",
  nil: "nobody",
  now: "duration",
  true: "bool",
  false: "bool",
};

/** The names that may follow a path such as `target.Health`, each with its type or its own fields. */
export function namesAfter(path: readonly string[], components: Fields, variables: Fields): Fields {
  let names: Fields = { ...components, ...CONSTANTS, ...variables };
  for (const step of path) {
    const type = Object.hasOwn(names, step) ? names[step] : undefined;
    if (typeof type === "object") names = type;
    else names = type === "entity" ? components : type === "vec2" ? { X: "number", Y: "number" } : {};
  }
  return names;
}
