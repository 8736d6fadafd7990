/** A key press, spelt as in a command's keys. */
export function chordOf(event: KeyboardEvent): string {
  // On a layout without Latin letters, the key's position stands in.
  const foreign = /^\P{ASCII}$/u.test(event.key) && event.code.startsWith("Key");
  const key = foreign ? event.code.slice(3) : event.key === " " ? "Space" : event.key;
  const shifted = event.shiftKey && /^[a-z]/i.test(key);
  const modifiers = [(event.ctrlKey || event.metaKey) && "Mod+", event.altKey && "Alt+", shifted && "Shift+"];
  return modifiers.filter(Boolean).join("") + (key.length === 1 ? key.toUpperCase() : key);
}

const SYMBOLS: Record<string, string> = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

export const labelOf = ({ keys: [chord = ""] }: { keys: string[] }) =>
  chord
    .replace("Mod+", navigator.platform.startsWith("Mac") ? "⌘" : "Ctrl+")
    .replace(/Arrow\w+/, (name) => SYMBOLS[name] ?? name);
