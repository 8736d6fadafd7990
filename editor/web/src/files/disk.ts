// The folder, as the server shows it.
import { ApiError, api } from "../api";
import type * as files from "../generated/files";
import { ABSENT, type Stored } from "./doc";
import { type Draft, isDirty } from "./document";

const taken = (stored: files.Stored): Stored => (stored.version ? stored : ABSENT);

/** A whole folder may take longer to read or to check than other requests do. */
const patiently = () => ({ signal: AbortSignal.timeout(60_000) });

export const changesOf = (drafts: Iterable<Draft>): files.Change[] =>
  [...drafts].filter(isDirty).map(({ file, doc: { text, encoding, mode, absent }, base: { version } }) => ({
    ...{ file, text, encoding, mode, version },
    deleted: !!absent,
  }));

/** Each file's stamp, which changes when the file does. */
export const list = async () =>
  new Map((await api<files.Entry[]>("trees?tests")).map(({ file, stamp }) => [file, stamp]));

export const read = async (files: string[]) => (await api<files.Stored[]>("read", { files }, patiently())).map(taken);

/** Makes all the changes or none, and returns the new versions. */
export const save = (changes: files.Change[]) => api<string[]>("save", { changes });

/** Throws if a new file cannot have this name. */
export const requireVacant = (file: string) => api("vacant", { file });

export const check = (file: string, changes: files.Change[]) =>
  api<files.Finding[]>("check", { file, changes }, patiently());

export const play = (file: string, changes: files.Change[]) => api<files.Performance>("play", { file, changes });

export const replay = (request: files.ReplayRequest) => api<files.Replay>("replay", request, patiently());

export const listEarlier = () => api<files.EarlierVersion[]>("earlier");

export const readEarlier = (version: files.EarlierVersion) => api<files.Stored>("earlier", version).then(taken);

export const isConflict = (error: unknown) => error instanceof ApiError && error.status === 409;
