import { useLayoutEffect } from "react";
import { chordOf, SAVE } from "../chords";
import { paste } from "./clipboard";
import { commands } from "./commands";
import type { Editing } from "./context";

const focusIsIn = (selector: string) => !!document.activeElement?.closest(selector);

/**
 * Whatever has the focus owns the keyboard. The tree's commands run only while the tree has it, so a key that was
 * meant for a field does nothing if the field has gone. Saving works anywhere, and undo wherever there is no text to undo.
 */
export function useKeys(editing: Editing, enabled: boolean) {
  useLayoutEffect(() => {
    if (!enabled) return;
    const inText = () => focusIsIn("input, textarea, .code");
    const onTree = () => focusIsIn(".surface, .states") && !inText() && !focusIsIn("select");
    const onKey = (event: KeyboardEvent) => {
      const chord = chordOf(event);
      if (chord === SAVE) {
        event.preventDefault();
        return void editing.workspace.save();
      }
      if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
      if (chord === "Escape" || (chord === "Enter" && focusIsIn("input"))) return editing.focusTree();
      const command = Object.values(commands).find(({ keys }) => keys.includes(chord));
      // Pasting waits for the paste event, which alone has the clipboard's text.
      if (!command || command === commands.paste) return;
      if (command === commands.undo || command === commands.redo ? inText() : !onTree()) return;
      if (focusIsIn("button, a") && (chord === "Enter" || chord === "Space")) return;
      event.preventDefault();
      const run = command.bind(editing);
      if (run) run();
    };
    const onPaste = (event: ClipboardEvent) => {
      if (onTree() && editing.view === "tree") paste(editing, event.clipboardData?.getData("text/plain") ?? "");
    };
    addEventListener("keydown", onKey);
    addEventListener("paste", onPaste);
    return () => {
      removeEventListener("keydown", onKey);
      removeEventListener("paste", onPaste);
    };
  }, [editing, enabled]);
}
