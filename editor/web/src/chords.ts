/** A key press, spelt as in a command's keys. It is "" while an input method has the keyboard. */
export function chordOf(event: KeyboardEvent): string {
  // Safari ends a composition before the key that ended it arrives, which then has only this code to tell by.
  if (!event.key || event.isComposing || event.keyCode === 229) return "";
  // On a layout without Latin letters, the key's position stands in.
  const foreign = /^\P{ASCII}$/u.test(event.key) && event.code.startsWith("Key");
  const key = foreign ? event.code.slice(3) : event.key === " " ? "Space" : event.key;
  const shifted = event.shiftKey && /^[a-z]/i.test(key);
  const modifiers = [(event.ctrlKey || event.metaKey) && "Mod+", event.altKey && "Alt+", shifted && "Shift+"];
  return modifiers.filter(Boolean).join("") + (key.length === 1 ? key.toUpperCase() : key);
}

export const UNDO = ["Mod+Z"];
export const REDO = ["Mod+Shift+Z", "Mod+Y"];
export const SAVE = "Mod+S";

const SYMBOLS: Record<string, string> = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

export const labelOf = ({ keys: [chord = ""] }: { keys: string[] }) =>
  chord
    .replace("Mod+", navigator.platform.startsWith("Mac") ? "⌘" : "Ctrl+")
    .replace(/Arrow\w+/, (name) => SYMBOLS[name] ?? name);
