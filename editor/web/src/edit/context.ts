import { createContext, useContext } from "react";
import type { CanvasHandle } from "../canvas/TreeCanvas";
import type { Catalog } from "../model/catalog";
import type { Json } from "../model/json";
import type { Place } from "../model/tree";
import type { Draft, State, Workspace } from "./workspace";

export interface Choice {
  id: string;
  title: string;
  description?: string;
  icon?: { type: string; category: string };
}

export type Popup =
  | { kind: "pick"; title: string; choices(query: string): Choice[]; pick(id: string): void }
  | { kind: "menu"; x: number; y: number }
  | { kind: "new" }
  | { kind: "keys" };

export type Tab = "node" | "variables" | "tree";

/** All that a panel or a command works with, as of one render. */
export interface Editing {
  workspace: Workspace;
  state: State;
  catalog: Catalog;
  valueTypes: string[];
  draft?: Draft;
  /** The current file's content, if it is a JSON object. */
  json?: Json;
  /** The selected node. */
  place?: Place;
  canvas: { current: CanvasHandle | null };
  show(popup?: Popup): void;
  focusTab(tab: Tab): void;
  toggleText(): void;
}

export const EditingContext = createContext<Editing | undefined>(undefined);

export function useEditing(): Editing {
  const editing = useContext(EditingContext);
  if (!editing) throw new Error("useEditing needs an EditView above it");
  return editing;
}
