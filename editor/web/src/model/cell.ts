import { array, elements, get, type Json, replaceAt, set, unlessEmpty } from "./json";
import type { Problem } from "./problems";

/** A run of changes, such as typing in one field. Only its identity counts. */
export type Run = object;

/** How an edit was made. Each is one undo step, unless it continues a run. */
export interface Gesture {
  /** An edit of a run replaces the run's last, so what is typed and rubbed out again leaves no trace. */
  run?: Run;
  /** A further change to the file, in the same step. */
  also?(file: Json): Json;
  select?: string;
}

/** One value in a file, for a form to show and change. */
export interface Cell {
  label: string;
  value?: Json;
  /** Those at the value or inside it, with paths that start there. */
  problems: readonly Problem[];
  /** Undefined leaves the value out of the file. */
  update(change: (old?: Json) => Json | undefined, gesture?: Gesture): void;
}

const under = ({ problems }: Cell, step: string) =>
  problems.filter(({ path }) => path?.[0] === step).map((problem) => ({ ...problem, path: problem.path?.slice(1) }));

/** An object goes with its last member. */
export const member = (parent: Cell, key: string, label = key, order?: readonly string[]): Cell => ({
  label,
  value: get(parent.value, key),
  problems: under(parent, key),
  update: (change, gesture) =>
    parent.update((old) => {
      const next = change(get(old, key));
      return next === get(old, key) ? old : unlessEmpty(set(old, key, next, order));
    }, gesture),
});

/** A list cannot leave an entry out, so it takes a blank in its place. An entry keeps its id, and is found by that. */
export function entry(parent: Cell, index: number, blank: () => Json, complete = (list?: Json) => list): Cell {
  const value = elements(parent.value)[index];
  return {
    label: `${parent.label} ${index + 1}`,
    value,
    problems: under(parent, `${index}`),
    update: (change, gesture) =>
      parent.update((old) => {
        // One that a run has made is not there yet when the run is typed afresh.
        const known = elements(old).findIndex(({ id }) => id === value?.id);
        const at = known < 0 && gesture?.run ? index : value ? known : index;
        const was = elements(old)[at];
        const next = at < 0 ? was : change(was);
        if (next === was) return old;
        const made = next ?? blank();
        return replaceAt(complete(old) ?? array([]), at, { ...made, id: was?.id ?? made.id });
      }, gesture),
  };
}

/** The problems that none of these members or entries answers for. */
export const problemsBeside = ({ problems }: Cell, steps: readonly string[]) =>
  problems.filter(({ path }) => path?.[0] === undefined || !steps.includes(path[0]));
