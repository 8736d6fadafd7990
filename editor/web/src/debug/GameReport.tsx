import type { State, Version } from "../generated/live";
import { count, plural } from "../words";

export const problemsIn = ({ faults, mistakes }: State, versions: readonly Version[]) =>
  (faults?.length ?? 0) + mistakes.total + versions.filter(({ refusal }) => refusal).length;

function standingOf({ file, running, saved, refusal }: Version) {
  if (!file) return { tone: "", text: "has no file" };
  if (refusal) return { tone: "error", text: `refused ${file}: ${refusal}` };
  return running === saved ? { tone: "success", text: "as saved" } : { tone: "warning", text: `differs from ${file}` };
}

/** What is wrong in the world, and what it runs. */
export function GameReport({
  game: { faults, mistakes, trees },
  versions,
}: {
  game: State;
  versions: readonly Version[];
}) {
  const rank = ({ tree, refusal }: Version) => (refusal ? 0 : trees?.some(({ name }) => name === tree) ? 1 : 2);
  const listed = mistakes.first ?? [];
  return (
    <div id="report" className="debug-report">
      {faults && faults.length > 0 && (
        <section aria-label="Faults" data-tone="error">
          <h2>Faults</h2>
          <ul>
            {faults.map(({ tree, node, summary, count: times, frame }) => (
              <li key={`${tree} ${node} ${summary}`}>
                {summary}
                <small>
                  {[tree, node, plural(times, "time"), `frame ${count(frame)}`].filter(Boolean).join(" · ")}
                </small>
              </li>
            ))}
          </ul>
        </section>
      )}
      {listed.length > 0 && (
        <section aria-label="Mistakes" data-tone="warning">
          <h2>Mistakes</h2>
          <ul>
            {[...new Set(listed)].map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
          {mistakes.total > listed.length && <p className="muted">and {count(mistakes.total - listed.length)} more</p>}
        </section>
      )}
      {versions.length > 0 && (
        <section aria-label="Versions">
          <h2>The game runs</h2>
          <ul>
            {versions
              .toSorted((a, b) => rank(a) - rank(b))
              .map((version) => (
                <li key={version.tree} data-tone={standingOf(version).tone}>
                  {version.tree} <code>{version.running}</code>{" "}
                  <small>
                    {version.since > 0 && `since frame ${count(version.since)} · `}
                    {standingOf(version).text}
                  </small>
                </li>
              ))}
          </ul>
        </section>
      )}
    </div>
  );
}
