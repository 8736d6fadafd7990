import { delay } from "./polling";
import { ask } from "./protocol";

/** Longer than the game keeps a hold waiting. */
const PATIENCE = 30_000;
const RETRY_MS = 500;

/**
 * Tells the game that a page is open, until it closes or the returned function is called. One request follows
 * another with no timer between them, since a browser slows a hidden tab's timers.
 */
export function keepPresent() {
  const page = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const ended = new AbortController();
  const hold = async () => {
    while (!ended.signal.aborted) {
      const signal = AbortSignal.any([ended.signal, AbortSignal.timeout(PATIENCE)]);
      await ask("hold", { page }, { signal }).catch(() => delay(RETRY_MS));
    }
  };
  // One tab holds for all, or six would take every connection that the browser allows. Plain HTTP on a network has no locks.
  if (isSecureContext) void navigator.locks.request(`thicket-hold:${location.pathname}`, hold);
  else void hold();

  const leave = () => void ask("leave", { page }, { keepalive: true }).catch(() => {});
  addEventListener("pagehide", leave, { signal: ended.signal });
  return () => {
    ended.abort();
    leave();
  };
}
