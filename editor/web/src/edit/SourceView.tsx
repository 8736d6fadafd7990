import { json } from "@codemirror/lang-json";
import { indentUnit } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { useRef } from "react";
import { sourceOf } from "../files/doc";
import type { Draft } from "../files/document";
import { retyped, withPlainLineEnds } from "../model/source";
import { CodeEditor } from "../ui/CodeEditor";
import { useEditing } from "./context";

const PAUSE = 700;

/** The file's text. Its undo is the document's, so it reaches back to edits made in the tree. */
export function SourceView({ draft }: { draft: Draft }) {
  const { workspace, code, showText, report } = useEditing();
  const last = useRef({ run: {}, kind: "", cursor: -1, time: 0 });
  const source = sourceOf(draft.doc);

  // One undo step is a burst of typing or of deleting, at one place, within one line.
  const runOf = ({ startState, state, transactions }: ViewUpdate) => {
    const kind = transactions[0]?.annotation(Transaction.userEvent)?.replace(/\.compose.*/, "") ?? "";
    const { run, cursor, time } = last.current;
    const continues =
      kind === last.current.kind &&
      /^(input\.type|delete\.)/.test(kind) &&
      startState.selection.main.head === cursor &&
      Date.now() - time < PAUSE;
    last.current = { run: continues ? run : {}, kind, cursor: state.selection.main.head, time: Date.now() };
    return last.current.run;
  };
  const step = (go: () => void) => () => go() ?? true;
  return (
    <CodeEditor
      ref={code}
      label="JSON"
      className="source"
      text={withPlainLineEnds(source.text)}
      marks={report?.problems.filter(({ file, line }) => file === draft.file && line > 0) ?? []}
      onChange={(text, update) => {
        showText(true); // a text that has just been mended must not give way to its tree in mid-word
        workspace.editText(retyped(sourceOf((workspace.draft ?? draft).doc), text), runOf(update));
      }}
      extensions={() => [
        json(),
        lineNumbers(),
        lintGutter(),
        indentUnit.of(/^( +|\t+)$/.test(source.style.indent) ? source.style.indent : "  "),
        EditorView.theme({ ".cm-content": { padding: "12px 0" } }),
        keymap.of([
          { key: "Mod-z", run: step(workspace.undo), shift: step(workspace.redo) },
          { key: "Mod-y", run: step(workspace.redo) },
        ]),
      ]}
    />
  );
}
