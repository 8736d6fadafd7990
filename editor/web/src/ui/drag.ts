import type { PointerEvent as ReactPointerEvent } from "react";

export interface Point {
  x: number;
  y: number;
}

interface Drag {
  /** Follows the pointer. */
  label?: string;
  /** It gets no point when the drag is over, dropped or not. */
  move(to?: Point): void;
  drop(at: Point): void;
}

const SLACK = 5;

/** Follows a press, which becomes a drag once it has moved. Escape gives it up. */
export function beginDrag(press: ReactPointerEvent, { label, move, drop }: Drag) {
  if (press.button !== 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const ghost = Object.assign(document.createElement("div"), { className: "ghost", textContent: label });
  let moved = false;
  const end = () => {
    listening.abort();
    ghost.remove();
    if (moved) move();
  };
  const onMove = ({ clientX: x, clientY: y }: PointerEvent) => {
    moved ||= Math.hypot(x - press.clientX, y - press.clientY) > SLACK;
    if (!moved) return;
    if (label) document.body.append(ghost);
    ghost.style.translate = `${x + 12}px ${y + 12}px`;
    move({ x, y });
  };
  const onUp = ({ clientX: x, clientY: y }: PointerEvent) => {
    end();
    if (!moved) return;
    const swallow = (click: Event) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    drop({ x, y });
  };
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", onUp, options);
  addEventListener("pointercancel", end, options);
  addEventListener("keydown", (event) => event.key === "Escape" && end(), options);
}
