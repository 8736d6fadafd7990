/** Only its identity counts. */
export type Run = object;

export interface History<T> {
  past: readonly T[];
  present: T;
  future: readonly T[];
  /** The run of changes that made the present, such as typing in one field. */
  run?: Run;
}

export const MAX_UNDO = 500;

export const begin = <T>(present: T): History<T> => ({ past: [], present, future: [] });

/** Makes a change, which replaces the last one if that is of the same run. */
export function record<T>(history: History<T>, next: T, run?: Run): History<T> {
  const { past, present } = before(history, run);
  return { past: [...past, present].slice(-MAX_UNDO), present: next, future: [], run };
}

/** The history as it was before a run, if that made the present. */
export const before = <T>(history: History<T>, run?: Run): History<T> =>
  run && run === history.run ? { ...undo(history), future: [] } : history;

export const mapHistory = <T>({ past, present, future }: History<T>, change: (step: T) => T): History<T> => ({
  past: past.map(change),
  present: change(present),
  future: future.map(change),
});

export function undo<T>(history: History<T>): History<T> {
  const present = history.past.at(-1);
  if (present === undefined) return history;
  return { past: history.past.slice(0, -1), present, future: [history.present, ...history.future] };
}

export function redo<T>(history: History<T>): History<T> {
  const [present, ...future] = history.future;
  if (present === undefined) return history;
  return { past: [...history.past, history.present], present, future };
}
