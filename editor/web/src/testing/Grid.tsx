import { Check, ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Equal, X, Zap } from "lucide-react";
import type { KeyboardEvent } from "react";
import type { ShapeNode } from "../debug/protocol";
import { useEditing } from "../edit/context";
import type { Row } from "../generated/files";
import { get } from "../model/json";
import { cuesOf, letterAt, lettersOf, withLetter } from "../model/script";
import { compact } from "../model/source";
import { TextField } from "../ui/TextField";
import { plural } from "../words";
import { useTest } from "./useTest";

const COLUMNS = 20;
const TONES: Record<string, string> = { S: "success", F: "failure", R: "running" };
const CUES = [
  ["Events", "signal", Zap],
  ["Values", "set", Equal],
  ["Expected", "expect", Check],
] as const;

/** A column for each frame: what arrives, what is expected, and what each leaf returns. */
export function Grid({ ticked }: { ticked(frame: number): ShapeNode[] }) {
  const { json, workspace, report } = useEditing();
  const { frame, frames, rows, scenes, sceneAt, problemsAt, go } = useTest();
  const cues = cuesOf(json);
  const shown = Array.from({ length: COLUMNS }, (_, i) => frame - (frame % COLUMNS) + i);
  const asked = new Map(shown.map((at) => [at, ticked(at)]));

  // A leaf that has a label goes by its type's row until it has one of its own.
  const lettersFor = ({ key, type }: Row) => lettersOf(json, key) || lettersOf(json, type);
  const write = (row: Row, at: number, letter: string, onward: boolean) =>
    workspace.edit((test) => withLetter(test, row.key, lettersFor(row) || row.usual, at, letter, onward));
  const missing = rows.filter((row) => !lettersFor(row) && row.role !== "decorator");
  const fill = () =>
    workspace.edit((test) =>
      missing.reduce((filled, { key, usual }) => withLetter(filled, key, "", 0, usual, true), test),
    );

  const turns = scenes.filter(({ running }, i) => `${running}` !== `${scenes[i - 1]?.running}`).map(({ from }) => from);
  const stops = [0, ...cues.keys(), ...turns].sort((a, b) => a - b);
  const moves = [
    ["Previous change", ChevronFirst, stops.findLast((at) => at < frame)],
    ["Previous frame", ChevronLeft, frame > 0 ? frame - 1 : undefined],
    ["Next frame", ChevronRight, frame + 1],
    ["Next change", ChevronLast, stops.find((at) => at > frame)],
  ] as const;
  const visit = (at: number) => {
    go(at);
    workspace.set({ tab: "node" });
  };
  const fails = (at: number) => problemsAt(at).some(({ warning }) => !warning);

  return (
    <section className="frames" aria-label="Frames">
      <header>
        {moves.map(([title, Icon, to]) => (
          <button
            key={title}
            type="button"
            className="icon"
            title={title}
            disabled={to === undefined}
            onClick={() => go(to ?? frame)}
          >
            <Icon />
          </button>
        ))}
        <TextField label="Go to frame" value={`${frame}`} onCommit={(text) => go(Number.parseInt(text, 10) || 0)} />
        {frames > 0 && <span className="muted">of {plural(frames, "frame")}</span>}
        {report && missing.length > 0 ? (
          <button type="button" className="primary" onClick={fill}>
            Add {plural(missing.length, "missing row")}
          </button>
        ) : (
          <small className="clip">A click changes a result from there on, and a letter in one frame.</small>
        )}
      </header>
      <div className="scroll">
        <table>
          <thead>
            <tr>
              <th>Frame</th>
              {shown.map((at) => (
                <th key={at} aria-current={at === frame} data-tone={sceneAt(at)?.status} data-beyond={at >= frames}>
                  <button
                    type="button"
                    aria-label={`Frame ${at}`}
                    title={sceneAt(at)?.running?.join(", ")}
                    onClick={() => visit(at)}
                  >
                    {at === shown[0] || at < 1000 ? at : `…${at % 100}`}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {CUES.map(([title, key, Icon]) => (
              <tr key={key}>
                <th>{title}</th>
                {shown.map((at) => {
                  const given = get(cues.get(at), key);
                  const wrong = fails(at) && problemsAt(at).some(({ path }) => path[0] === key);
                  return (
                    <td
                      key={at}
                      aria-current={at === frame}
                      data-tone={wrong ? "error" : key === "expect" ? "success" : undefined}
                    >
                      <button
                        type="button"
                        aria-label={`${title} in frame ${at}`}
                        title={given && compact(given)}
                        onClick={() => visit(at)}
                      >
                        {given && (wrong ? <X /> : <Icon />)}
                      </button>
                    </td>
                  );
                })}
              </tr>
            ))}
            {rows.map((row) => (
              <tr key={row.key} data-category={row.role}>
                <th title={`${row.type}, ${row.role}`}>{row.key}</th>
                {shown.map((at) => {
                  const letter = letterAt(lettersFor(row), at) ?? "";
                  const turn = () => {
                    go(at);
                    write(
                      row,
                      at,
                      row.letters[(row.letters.indexOf(letter || "?") + 1) % row.letters.length] ?? "",
                      true,
                    );
                  };
                  const type = (event: KeyboardEvent<HTMLElement>) => {
                    const typed = event.key.toUpperCase();
                    if (typed.length !== 1 || event.ctrlKey || event.metaKey || !row.letters.includes(typed)) return;
                    event.preventDefault();
                    write(row, at, typed, false);
                    go(at + 1);
                  };
                  const isAsked =
                    row.role === "score" ||
                    asked
                      .get(at)
                      ?.some(({ name, type }) => (rows.some(({ key }) => key === name) ? name : type) === row.key);
                  return (
                    <td key={at % COLUMNS} aria-current={at === frame} data-tone={TONES[letter]} data-asked={!!isAsked}>
                      <button
                        type="button"
                        aria-label={`${row.key} in frame ${at}`}
                        ref={at === frame ? followFocus : undefined}
                        onClick={turn}
                        onKeyDown={type}
                      >
                        {letter || "·"}
                      </button>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

/** In the row that has the keyboard, that goes to the current frame. */
function followFocus(cell: HTMLElement | null) {
  if (cell?.closest("tr")?.contains(document.activeElement)) cell.focus();
}
