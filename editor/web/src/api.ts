import type { CatalogFile } from "./model/catalog";

/** What the server says of itself. `folder` is "" if there are no files, and `live` is whether there is a game. */
export interface Project {
  folder: string;
  live: boolean;
  catalog: CatalogFile;
}

/** A refusal by the server. The status is 0 if it could not be reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

// The token leaves the address bar, where it would end up in screenshots, but outlasts a reload.
function takeToken(): string {
  const key = `thicket-token:${location.pathname}`;
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given) {
    sessionStorage.setItem(key, given);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return sessionStorage.getItem(key) ?? "";
}

/** Fetches a path under api/, such as "live/agents", with the token. Throws an ApiError unless it succeeds. */
export async function apiFetch(path: string, init: RequestInit = {}): Promise<Response> {
  const headers = new Headers(init.headers);
  const token = takeToken();
  if (token) headers.set("Authorization", `Bearer ${encodeURIComponent(token)}`);
  const response = await fetch(`api/${path}`, { ...init, headers }).catch(() => {
    throw new ApiError(0, "the server cannot be reached");
  });
  if (!response.ok) throw new ApiError(response.status, (await response.text()).trim());
  return response;
}

/** Gets JSON from a path under api/, or sends it if there is a body. */
export async function api<T>(path: string, body?: unknown, method = "POST"): Promise<T> {
  const headers = { "Content-Type": "application/json" };
  const response = await apiFetch(path, body === undefined ? {} : { method, headers, body: JSON.stringify(body) });
  return (response.status === 204 ? undefined : await response.json()) as T;
}

/** The address of a path under api/ with the token in its query, for an EventSource, which sends no headers. */
export function apiUrl(path: string): string {
  const url = new URL(`api/${path}`, location.href);
  const token = takeToken();
  if (token) url.searchParams.set("token", token);
  return url.href;
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
