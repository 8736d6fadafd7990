import {
  type ChangeEvent,
  type InputHTMLAttributes,
  type KeyboardEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { chordOf, REDO, SAVE, UNDO } from "../chords";
import type { Run } from "../model/cell";

type Passed = "placeholder" | "type" | "className" | "title" | "disabled" | "onFocus" | "aria-invalid";

interface Props extends Pick<InputHTMLAttributes<HTMLElement>, Passed> {
  label: string;
  value: string;
  /** Makes it a text area. */
  rows?: number;
  /** Takes each change. The run is the same until the field is left. */
  onType?(text: string, run: Run): void;
  /** Takes the text on Enter, on saving and on leaving. Escape gives it up. */
  onCommit?(text: string): void;
  /** Says what is wrong with a text, which is then not committed. */
  mistake?(text: string): string;
  onChord?(chord: string, event: KeyboardEvent): void;
  onBlur?(): void;
}

/** One visit's typing. */
interface Typing {
  run: Run;
  texts: string[];
  at: number;
  /** Successive insertions are undone together, and so are successive deletions. */
  kind?: string;
}

/**
 * Shows what was typed until it is left, however the value is stored. It has an undo of its own,
 * since a browser's reaches into fields that the user has left.
 */
export function TextField({ label, value, rows, onType, onCommit, mistake, onChord, onBlur, ...passed }: Props) {
  const [typing, show] = useState<Typing>();
  // Escape leaves the field before the next render, and the blur must find the typing gone.
  const latest = useRef(typing);
  const setTyping = (next?: Typing) => {
    latest.current = next;
    show(next);
  };
  const seen = useRef({ value, typing });
  useLayoutEffect(() => {
    const fromOutside = value !== seen.current.value && typing === seen.current.typing;
    seen.current = { value, typing };
    if (fromOutside && !onCommit) setTyping(undefined);
  });

  const go = (next: Typing) => {
    setTyping(next);
    onType?.(next.texts[next.at] ?? "", next.run);
  };
  const onChange = ({ target, nativeEvent }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => {
    const { run, texts, at, kind } = typing ?? { run: {}, texts: [value], at: 0 };
    const now = nativeEvent instanceof InputEvent ? nativeEvent.inputType : "";
    const kept = texts.slice(0, now === kind ? at : at + 1);
    go({ run, texts: [...kept, target.value], at: kept.length, kind: now });
  };
  const commit = () => {
    const text = latest.current?.texts[latest.current.at];
    if (text === undefined || mistake?.(text)) return text === undefined;
    if (onCommit) setTyping(undefined);
    onCommit?.(text);
    return true;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const chord = chordOf(event.nativeEvent);
    const step = UNDO.includes(chord) ? -1 : REDO.includes(chord) ? 1 : 0;
    if (step) event.preventDefault();
    if (step && typing?.texts[typing.at + step] !== undefined) go({ ...typing, at: typing.at + step, kind: undefined });
    if (chord === "Escape" && onCommit) setTyping(undefined);
    if (chord === SAVE) commit();
    if (chord === "Enter" && !rows && !commit()) event.preventDefault();
    onChord?.(chord, event);
  };

  const text = typing?.texts[typing.at] ?? value;
  const wrong = typing && mistake?.(text);
  const shared = {
    ...passed,
    "aria-label": label,
    "data-typing": !!typing,
    value: text,
    onChange,
    onKeyDown,
    onBlur() {
      commit();
      setTyping(undefined);
      onBlur?.();
    },
  };
  return (
    <span className="text-field">
      {rows ? <textarea rows={rows} {...shared} /> : <input spellCheck={false} autoComplete="off" {...shared} />}
      {wrong && (
        <span className="complaint" data-tone="error">
          {wrong}
        </span>
      )}
    </span>
  );
}
