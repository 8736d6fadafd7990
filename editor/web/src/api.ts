import type * as files from "./generated/files";
import type { CatalogFile } from "./model/catalog";
import { takeToken } from "./token";

/** What the server says of itself. `folder` is "" if there are no files, and `live` is whether there is a game. */
export type Project = Omit<files.Project, "catalog"> & { catalog: CatalogFile };

/** How long a request waits. A server that is suspended takes connections, and never answers. */
const PATIENCE = 5000;

/** A refusal by the server. The status is 0 if it could not be reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers = new Headers(),
  ) {
    super(message);
  }
}

/** Gets JSON from a path under api/, or sends it if there is a body. Throws an ApiError unless it succeeds. */
export async function api<T>(path: string, body?: object, init: RequestInit = {}): Promise<T> {
  const headers = new Headers(body && { "Content-Type": "application/json" });
  const token = takeToken();
  if (token) headers.set("Authorization", `Bearer ${encodeURIComponent(token)}`);
  const request = { method: body ? "POST" : "GET", body: JSON.stringify(body), headers, ...init };
  try {
    const response = await fetch(`api/${path}`, { signal: AbortSignal.timeout(PATIENCE), ...request });
    if (response.ok) return (await response.json()) as T;
    throw new ApiError(response.status, (await response.text()).trim(), response.headers);
  } catch (error) {
    if (error instanceof ApiError) throw error;
    const late = error instanceof DOMException && error.name === "TimeoutError";
    throw new ApiError(0, late ? "the server does not answer" : "the server cannot be reached");
  }
}

export const needsToken = (error: unknown) => error instanceof ApiError && error.status === 401;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
