// The folder, as the server shows it.

import { ApiError, api, needsToken } from "../api";
import type { CheckRequest, Content, Entry, FileRequest, Problem, Saved, SaveRequest } from "../generated/files";

/** A file on disk. The version is "" if there is none. */
export interface Stored extends Content {
  /** Why it has no text to show. */
  unreadable?: string;
}

export const ABSENT: Stored = { text: "", version: "" };

export const isAbsent = (stored?: Stored) => stored?.version === "" && !stored.unreadable;

export const list = async () => new Map((await api<Entry[]>("trees")).map((entry) => [entry.file, entry]));

/** Throws only if the trouble is not with this file. */
export const fetchStored = (file: string) =>
  api<Stored>(`tree?file=${encodeURIComponent(file)}`).catch((error: ApiError): Stored => {
    if (error.status === 0 || error.status === 503 || needsToken(error)) throw error;
    if (error.status === 404) return ABSENT;
    return { text: "", version: error.headers.get("Thicket-Version") ?? "", unreadable: error.message };
  });

/** Replaces a version of a file, and no other. */
export async function save(request: SaveRequest): Promise<Stored> {
  const { version } = await api<Saved>("tree", request, { method: "PUT" });
  return { text: request.text, version };
}

export const remove = (request: FileRequest) => api("tree", request, { method: "DELETE" });

/** Throws if a new tree cannot have this name. */
export const requireVacant = (file: string) => api("vacant", { file });

export const check = (request: CheckRequest) => api<Problem[]>("check", request);

export const isConflict = (error: unknown) => error instanceof ApiError && error.status === 409;
