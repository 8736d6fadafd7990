import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { useRef } from "react";
import { type Editing, useEditing } from "../edit/context";
import type { Cell } from "../model/cell";
import { fromPlain, set, textAt } from "../model/json";
import { expressionIn, isIdentifier, variablesOf } from "../model/variables";
import { FUNCTIONS, namesAfter } from "../model/vocabulary";
import { CodeEditor } from "../ui/CodeEditor";

const TOKENS: [RegExp, string | null][] = [
  [/^('[^']*'?|"[^"]*"?)/, "string"],
  [/^(\d[\d.]*|true\b|false\b|nil\b)/, "number"],
  [/^[\p{L}_][\p{L}\p{N}_]*(?=\s*\()/u, null],
  [/^\p{Lu}[\p{L}\p{N}_]*/u, "propertyName"],
  [/^[\p{L}_][\p{L}\p{N}_]*/u, "variableName"],
  [/^./, null],
];

const language = StreamLanguage.define({
  token: (stream) => TOKENS.find(([pattern]) => stream.match(pattern))?.[1] ?? null,
});

function complete({ components, json }: Editing, context: CompletionContext) {
  const typed = context.matchBefore(/[\p{L}\p{N}_.]*/u)?.text ?? "";
  const quoted = /['"]/.test(context.state.sliceDoc(0, context.pos).replace(/'[^']*'|"[^"]*"/g, ""));
  if (quoted || /^\d/.test(typed) || (!typed && !context.explicit)) return null;
  const path = typed.split(".");
  const word = path.pop() ?? "";
  const variables = variablesOf(json).flatMap(({ key, value }) =>
    isIdentifier(key) ? [[key, textAt(value, "type")]] : [],
  );
  const options = Object.entries(namesAfter(path, components, Object.fromEntries(variables))).map(
    ([label, type]): Completion => ({ label, detail: typeof type === "string" ? type : Object.keys(type).join(", ") }),
  );
  const functions = Object.entries(FUNCTIONS).map(([label, detail]) => ({ label, detail, apply: `${label}(` }));
  return {
    from: context.pos - word.length,
    options: path.length > 0 ? options : [...options, ...functions],
    // Without this, each letter disables the list until it is made afresh, and a quick Tab leaves the field.
    validFor: isIdentifier,
  };
}

/** The input for {"expr": TEXT}. Until the cell holds one, it shows `initial`. */
export function Expression({ cell, initial, autoFocus }: { cell: Cell; initial: string; autoFocus: boolean }) {
  const editing = useEditing();
  const latest = useRef(editing);
  latest.current = editing;
  const run = useRef({});
  const marks = cell.problems.flatMap(({ message, warning }) => {
    const [, column, rest = ""] = /column (\d+) of the expression: (.*)/.exec(message) ?? [];
    return column ? { line: 1, column: Number(column), message: rest, warning } : [];
  });
  return (
    <CodeEditor
      label={cell.label}
      className="expression"
      text={(expressionIn(cell.value) ?? initial).replace(/[\r\n]/g, " ")}
      marks={marks}
      autoFocus={autoFocus}
      onChange={(text) =>
        cell.update(
          (old) =>
            expressionIn(old) === text
              ? old
              : set(expressionIn(old) === undefined ? undefined : old, "expr", fromPlain(text)),
          { run: run.current },
        )
      }
      onBlur={() => {
        run.current = {};
      }}
      extensions={() => [
        language,
        history(),
        placeholder("An expression"),
        // Enter takes a completion only if the user has moved to it. Otherwise it would replace what was typed.
        Prec.highest(
          keymap.of([
            {
              key: "Enter",
              run: ({ state }) => !selectedCompletionIndex(state) && (latest.current.focusTree() ?? true),
            },
          ]),
        ),
        autocompletion({
          icons: false,
          interactionDelay: 0,
          activateOnTypingDelay: 0,
          override: [(context) => complete(latest.current, context)],
        }),
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.clipboardInputFilter.of((text) => text.trim().replace(/\s*[\r\n]\s*/g, " ")),
        EditorState.transactionFilter.of((transaction) => (transaction.newDoc.lines > 1 ? [] : transaction)),
      ]}
    />
  );
}
