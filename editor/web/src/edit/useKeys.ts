import { useLayoutEffect } from "react";
import { paste } from "./actions";
import { chordOf } from "./chords";
import { type Command, commands } from "./commands";
import type { Editing } from "./context";

const within = (event: Event, selector: string) => event.target instanceof Element && !!event.target.closest(selector);
const FIELD = "input, textarea, select";
const EVERYWHERE: Command[] = [commands.save, commands.undo, commands.redo];

/** Runs commands from the keyboard, leaving to fields and buttons the keys that are theirs. */
export function useKeys(editing: Editing, enabled: boolean) {
  useLayoutEffect(() => {
    if (!enabled) return;
    const onKey = (event: KeyboardEvent) => {
      if (!event.key || event.isComposing) return;
      const chord = chordOf(event);
      if (chord === "Escape" || (chord === "Enter" && within(event, "input"))) return editing.canvas.current?.focus();
      const command = Object.values(commands).find(({ keys }) => keys.includes(chord));
      // Pasting waits for the paste event, which alone has the clipboard's text.
      if (!command || command === commands.paste) return;
      if (within(event, FIELD) && !EVERYWHERE.includes(command)) return;
      if (within(event, "button, a") && (chord === "Enter" || chord === "Space")) return;
      if (command === commands.copy && getSelection()?.toString()) return;
      if (!editing.canvas.current && (command.group === "Arrange" || command === commands.remove)) return;
      event.preventDefault();
      const run = command.bind(editing);
      if (run) run();
    };
    const onPaste = (event: ClipboardEvent) => {
      if (!document.activeElement?.closest(FIELD) && editing.json)
        paste(editing, event.clipboardData?.getData("text/plain"));
    };
    addEventListener("keydown", onKey);
    addEventListener("paste", onPaste);
    return () => {
      removeEventListener("keydown", onKey);
      removeEventListener("paste", onPaste);
    };
  }, [editing, enabled]);
}
