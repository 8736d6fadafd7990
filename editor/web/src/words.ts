import type { Version } from "./generated/live";

export const count = (n: number) => n.toLocaleString("en");

export const plural = (n: number, noun: string) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

export const listOf = (names: Iterable<string>) => new Intl.ListFormat("en-GB").format(names);

/** A list of any length, in a few words. */
export const fewOf = (names: readonly string[]) =>
  listOf(names.length > 4 ? [...names.slice(0, 3), `${count(names.length - 3)} more`] : names);

/** One line for each reason why the game has refused files. A broken subtree is one reason for all its callers. */
export function refusalsOf(versions: readonly Version[]) {
  const reasons = new Set(versions.flatMap(({ refusal }) => refusal || []));
  return [...reasons].map((reason) => {
    const refused = versions.filter(({ refusal }) => refusal === reason);
    const runs = refused.length === 1 ? `version ${refused[0]?.running}` : "the versions before";
    const trees = fewOf(refused.map(({ tree }) => tree));
    return { file: refused[0]?.file, text: `The game refused the saved ${trees}, and still runs ${runs}: ${reason}` };
  });
}
