import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Extension, type Text } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type Ref, useImperativeHandle, useLayoutEffect, useRef } from "react";
import { difference } from "../model/source";

/** A problem at a line and a column, both from 1. */
export interface Mark {
  line: number;
  column: number;
  message: string;
  warning: boolean;
}

export interface CodeHandle {
  goTo(line: number, column: number): void;
}

interface Props {
  label: string;
  className: string;
  /** With plain line ends. */
  text: string;
  onChange(text: string, update: ViewUpdate): void;
  onBlur?(): void;
  marks: readonly Mark[];
  /** Called once. */
  extensions(): Extension;
  autoFocus?: boolean;
  ref?: Ref<CodeHandle>;
}

const look = [
  EditorView.theme(
    {
      "&": { height: "100%" },
      "&.cm-focused": { outline: "none" },
      ".cm-scroller": { font: "12.5px / 1.55 var(--mono)", scrollbarWidth: "thin" },
      ".cm-content": { caretColor: "var(--text)" },
      ".cm-gutters": { border: "0", background: "var(--bg)", color: "#687286" },
      ".cm-tooltip": { border: "1px solid var(--line)", borderRadius: "var(--radius)", background: "var(--raised)" },
      ".cm-completionDetail": { color: "var(--muted)", fontStyle: "normal" },
    },
    { dark: true },
  ),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: "var(--composite)" },
      { tag: tags.string, color: "var(--action)" },
      { tag: [tags.number, tags.bool, tags.null], color: "var(--condition)" },
      { tag: tags.variableName, color: "var(--decorator)" },
    ]),
  ),
];

const fromOutside = Annotation.define<boolean>();

function offsetOf(doc: Text, line: number, column: number) {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return from + [...text].slice(0, Math.max(column - 1, 0)).join("").length;
}

function diagnosticOf(doc: Text, { line, column, message, warning }: Mark): Diagnostic {
  const from = offsetOf(doc, line, column);
  const word = /^("[^"\n]*"|[\p{L}\p{N}_]+|.?)/u.exec(doc.sliceString(from, from + 80))?.[0] ?? "";
  return { from, to: from + word.length, message, severity: warning ? "warning" : "error" };
}

/** CodeMirror, showing a text that is kept elsewhere. */
export function CodeEditor(props: Props) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    // In a shadow root, CodeMirror adopts its style sheets. In the page it would add a tag, which the page's policy forbids.
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open", delegatesFocus: true });
    const { text, label, extensions, autoFocus } = latest.current;
    const report = EditorView.updateListener.of((update) => {
      const own = update.docChanged && !update.transactions.some((t) => t.annotation(fromOutside));
      if (own) latest.current.onChange(update.state.doc.toString(), update);
    });
    const common = [look, report, bracketMatching(), keymap.of(defaultKeymap)];
    const made = new EditorView({
      root,
      parent: root,
      doc: text,
      selection: { anchor: autoFocus ? text.length : 0 },
      extensions: [
        extensions(),
        common,
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.domEventObservers({ blur: () => latest.current.onBlur?.() }),
      ],
    });
    view.current = made;
    // The shadow root hands the focus to the first element that can have it, which takes no typing.
    made.scrollDOM.addEventListener("focus", () => made.focus());
    if (autoFocus) made.focus();
    return () => made.destroy();
  }, []);

  const { text } = props;
  useLayoutEffect(() => {
    const shown = view.current?.state.doc.toString() ?? text;
    if (shown === text) return;
    const changes = difference(shown, text);
    const selection = { anchor: changes.from + changes.insert.length };
    view.current?.dispatch({ changes, selection, scrollIntoView: true, annotations: fromOutside.of(true) });
  }, [text]);

  const marks = JSON.stringify(props.marks);
  useLayoutEffect(() => {
    const state = view.current?.state;
    const diagnostics = (JSON.parse(marks) as Mark[]).flatMap((mark) => (state ? diagnosticOf(state.doc, mark) : []));
    if (state) view.current?.dispatch(setDiagnostics(state, diagnostics));
  }, [marks]);

  useImperativeHandle(props.ref, () => ({
    goTo(line, column) {
      const anchor = view.current ? offsetOf(view.current.state.doc, line, column) : 0;
      view.current?.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.current?.focus();
    },
  }));

  return <div ref={host} className={`code ${props.className}`} />;
}
