export interface History<T> {
  past: readonly T[];
  present: T;
  future: readonly T[];
  /** Names the run of changes that made the present, such as typing in one field. */
  run?: string;
}

export const MAX_UNDO = 500;

export const begin = <T>(present: T): History<T> => ({ past: [], present, future: [] });

/** Makes a change. Successive changes of one run are undone together. */
export function record<T>(history: History<T>, present: T, run?: string): History<T> {
  const continues = run !== undefined && run === history.run;
  const past = continues ? history.past : [...history.past, history.present].slice(-MAX_UNDO);
  return { past, present, future: [], run };
}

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
