import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { type Cell, entry, problemsBeside } from "../model/cell";
import { array, elements, insertAt, type Json, removeAt, replaceAt, unlessEmpty } from "../model/json";
import { Complaints } from "./Field";

/** Puts the cursor in the first input of an element, ready to replace what is there. */
export function focusIn(element?: Element | null) {
  const input = element?.querySelector<HTMLElement>("input, select, .code");
  input?.focus();
  if (input instanceof HTMLInputElement) input.select();
}

const MOVES = [
  ["up", ArrowUp, -1],
  ["down", ArrowDown, 1],
] as const;

export function List({ cell, blank, row }: { cell: Cell; blank(): Json; row(cell: Cell): ReactNode }) {
  const box = useRef<HTMLDivElement>(null);
  const values = elements(cell.value);
  const change = (how: (list: Json) => Json) =>
    cell.update((old) => unlessEmpty(how(old?.kind === "array" ? old : array([]))));
  const add = () => {
    flushSync(() => change((list) => insertAt(list, values.length, blank())));
    focusIn(box.current?.children[values.length]);
  };
  return (
    <div className="list" ref={box}>
      {values.map((value, index) => {
        const own = entry(cell, index, blank);
        return (
          <div className="pair entry" key={value.id} data-entry={own.label}>
            {row(own)}
            <span className="buttons">
              <button
                type="button"
                className="icon"
                aria-label={`Remove ${own.label}`}
                title="Remove"
                onClick={() => change((list) => removeAt(list, index))}
              >
                <X />
              </button>
              {MOVES.map(([way, Icon, offset]) => {
                const other = values[index + offset];
                return (
                  <button
                    key={way}
                    type="button"
                    className="icon"
                    aria-label={`Move ${own.label} ${way}`}
                    title={`Move ${way}`}
                    disabled={!other}
                    onClick={() =>
                      other && change((list) => replaceAt(replaceAt(list, index + offset, value), index, other))
                    }
                  >
                    <Icon />
                  </button>
                );
              })}
            </span>
          </div>
        );
      })}
      <button type="button" className="quiet" aria-label={`Add to ${cell.label}`} onClick={add}>
        <Plus /> Add
      </button>
      <Complaints problems={problemsBeside(cell, Object.keys(values))} />
    </div>
  );
}
