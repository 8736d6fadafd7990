import { useEditing } from "../edit/context";
import { fileCell } from "../forms/cells";
import type { Cell } from "../model/cell";
import { cuesOf, FRAMES, withCue } from "../model/script";

/** The test on show, at its current frame. */
export function useTest() {
  const editing = useEditing();
  const { json, look, report, workspace } = editing;
  const { frame = 0 } = look;
  const { shape, rows, scenes, frames = 0 } = report?.performance ?? {};
  const problemsAt = (at: number) =>
    fileCell(editing).problems.flatMap(({ path = [], ...problem }) =>
      path[0] === FRAMES && Number(path[1]) === at
        ? { ...problem, path: path.slice(2), message: problem.message.replace(/^frame \d+: /, "") }
        : [],
    );
  const cue: Cell = {
    label: "",
    value: cuesOf(json).get(frame),
    problems: problemsAt(frame),
    update: (change, gesture) =>
      workspace.edit((test) => withCue(test, frame, change(cuesOf(test).get(frame))), gesture),
  };
  const last = Math.min(frames + BEYOND, MOST_SHOWN) - 1;
  return {
    ...{ frame, frames, shape, cue, problemsAt },
    rows: rows ?? [],
    scenes: scenes ?? [],
    sceneAt: (at: number) => (at <= last ? scenes?.findLast(({ from }) => from <= at) : undefined),
    go: (to: number) => workspace.see({ frame: Math.min(Math.max(to, 0), MOST_FRAMES - 1) }),
  };
}

// The server plays a test this far past its end, and no farther than this in all.
const [BEYOND, MOST_SHOWN] = [600, 20_000];
const MOST_FRAMES = 1_000_000;
