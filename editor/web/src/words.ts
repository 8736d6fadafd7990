import type { Version } from "./generated/live";

export const count = (n: number) => n.toLocaleString("en");

export const plural = (n: number, noun: string) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

export const listOf = (names: Iterable<string>) => new Intl.ListFormat("en-GB").format(names);

export const refusalOf = ({ tree, running, refusal }: Version) =>
  `The game refused the saved ${tree}, and still runs version ${running}: ${refusal}`;
