// The secret that the server asks for. A cookie would go to every port of the host; the browser's storage is this port's alone.

const key = () => `thicket-token:${location.pathname}`;

/** The token, or "". One in the address moves to storage, where other tabs find it and screenshots do not show it. */
export function takeToken(): string {
  // A program may have appended a query, such as ?mode=debug, to the address that it was given.
  const [, fragment, query] = /^#([^?]*)\??(.*)/.exec(location.hash) ?? [];
  const given = new URLSearchParams(fragment).get("token");
  if (!given) return localStorage.getItem(key()) ?? "";
  try {
    localStorage.setItem(key(), given);
    history.replaceState(null, "", location.pathname + (query ? `?${query}` : location.search));
  } catch {
    // With no room in storage, it stays in the address.
  }
  return given;
}

/** Takes a token, or a whole address that has one, as if that address had been opened. */
export function giveToken(text: string) {
  location.hash = /#token=.*/.exec(text.trim())?.[0] ?? `token=${encodeURIComponent(text.trim())}`;
}
