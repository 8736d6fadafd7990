import type { Decoration } from "../canvas/TreeCanvas";
import { LiveTree } from "../debug/LiveTree";
import { type Compiled, nodeOf, outcomeOf } from "../debug/protocol";
import { useEditing } from "../edit/context";
import { compiledNodes } from "../files/findings";
import { Grid } from "./Grid";
import "./tests.css";
import { useTest } from "./useTest";

/** A test's tree, lit as it is in the current frame, over its grid of frames. */
export function TestView() {
  const { report, files, state, look, workspace, open, focusTree, canvas } = useEditing();
  const { shape, frame, frames, sceneAt, scenes } = useTest();
  const tree = files.treeOf(state.current ?? "");
  if (!shape?.nodes) {
    return (
      <div className="blank">
        {report && <h1>{tree ? `${tree} does not load` : "This test has no tree"}</h1>}
        {report && tree && (
          <button type="button" onClick={() => open(tree)}>
            Open it
          </button>
        )}
      </div>
    );
  }
  const statuses = new Map(sceneAt(frame)?.events?.map((event) => [nodeOf(event), outcomeOf(event)]));
  const reached = new Set(scenes.flatMap(({ from, events }) => (from < frames && events?.map(nodeOf)) || []));
  const mark = (_: string, index: number): Decoration => ({
    status: statuses.get(index),
    dimmed: !statuses.has(index),
    badges:
      scenes.length === 0 || reached.has(index) ? [] : [{ text: "not reached", title: "This test never ticks it." }],
  });
  const edit = (key: string) => {
    const found = compiledNodes(files, tree ?? "")[shape.nodes?.findIndex((node) => node.key === key) ?? -1];
    if (found) open(found.file);
    workspace.select(found?.node.id);
  };
  return (
    <section className="test" aria-label="Test">
      <LiveTree
        ref={canvas}
        shape={shape as Compiled}
        mark={mark}
        followed={shape.nodes.findLast((_, index) => statuses.get(index) === "running")?.key}
        selected={look.node}
        onSelect={(node) => {
          focusTree();
          workspace.see({ node });
        }}
        onOpen={edit}
      />
      <Grid
        ticked={(at) =>
          sceneAt(at)?.events?.flatMap((event) =>
            outcomeOf(event) === "halted" ? [] : (shape.nodes?.[nodeOf(event)] ?? []),
          ) ?? []
        }
      />
    </section>
  );
}
