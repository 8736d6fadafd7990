import { useEffect, useRef, useState } from "react";
import type { Routes } from "../generated/live";
import { ask } from "./protocol";

export const delay = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Does work again and again, never twice at once, so a slow page asks less often. Work says how long to wait. */
export function repeat(work: () => Promise<number>) {
  let stopped = false;
  let wake = () => {};
  void (async () => {
    while (!stopped) {
      const hurried = new Promise<void>((resolve) => {
        wake = resolve;
      });
      await Promise.race([hurried, delay(await work())]);
    }
  })();
  return {
    hurry: () => wake(),
    stop() {
      stopped = true;
    },
  };
}

/**
 * Asks the game every so often, and at once when the request or the cue changes. Without a request it asks nothing.
 * The answer stays the same object while it says the same, and stays, as `stale`, while the game is away.
 */
export function usePolled<Name extends keyof Routes>(
  name: Name,
  request: Partial<Routes[Name][0]> | undefined,
  ms: number,
  cue?: unknown,
) {
  const [result, setResult] = useState<{ answer?: Routes[Name][1]; stale: boolean }>({ stale: true });
  const latest = useRef(request);
  latest.current = request;
  const loop = useRef<ReturnType<typeof repeat>>(undefined);
  const question = JSON.stringify([request, cue]);
  useEffect(() => loop.current?.hurry(), [question]);
  useEffect(() => {
    loop.current = repeat(async () => {
      const answer = latest.current && (await ask(name, latest.current).catch(() => undefined));
      setResult((old) => {
        const next = answer === undefined ? { ...old, stale: true } : { answer, stale: false };
        return JSON.stringify(next) === JSON.stringify(old) ? old : next;
      });
      return ms;
    });
    return loop.current.stop;
  }, [name, ms]);
  return result;
}
