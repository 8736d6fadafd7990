import { TriangleAlert } from "lucide-react";
import type { State } from "./protocol";
import { count } from "./words";

export function Mistakes({ first, total }: State["mistakes"]) {
  if (!first?.length) return null;
  return (
    <section className="debug-mistakes" aria-label="Mistakes">
      <h2>
        Mistakes <TriangleAlert />
      </h2>
      <ul>
        {[...new Set(first)].map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
      {total > first.length && <p className="muted">and {count(total - first.length)} more</p>}
    </section>
  );
}
