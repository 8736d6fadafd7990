import { createContext, useContext } from "react";
import type { CanvasHandle } from "../canvas/TreeCanvas";
import type { Draft } from "../files/document";
import type { Report } from "../files/findings";
import type { Look, State, Tab } from "../files/folder";
import type { Relations } from "../files/relations";
import type { Planning, Workspace } from "../files/workspace";
import type { Catalog, Fields } from "../model/catalog";
import type { Gesture } from "../model/cell";
import type { Json } from "../model/json";
import type { Place } from "../model/nodes";
import type { CodeHandle } from "../ui/CodeEditor";

export interface Choice {
  id: string;
  title: string;
  description?: string;
  icon?: { type: string; category: string };
}

export type Popup =
  | { kind: "pick"; title: string; choices(query: string): Choice[]; pick(id: string): void }
  | { kind: "menu"; x: number; y: number }
  | { kind: "rename" | "newTest" | "conflict"; file: string }
  | { kind: "event"; name: string }
  | { kind: "confirm"; title: string; verb: string; planning: Planning; gesture?: Gesture; aside?: string }
  | { kind: "new" | "earlier" | "keys" };

/** All that a panel or a command works with, as of one render. */
export interface Editing {
  workspace: Workspace;
  state: State;
  catalog: Catalog;
  valueTypes: string[];
  components: Fields;
  files: Relations;
  draft?: Draft;
  look: Look;
  /** What has been found, unless that was with another file on show. */
  report?: Report;
  /** The current file's content, if it is a JSON object. */
  json?: Json;
  /** The selected node. */
  place?: Place;
  /** How the current file is on show. Its nodes can be acted on only while they are drawn. */
  view: "tree" | "text" | "kind" | "test" | "none";
  canvas: { current: CanvasHandle | null };
  code: { current: CodeHandle | null };
  open(file: string): void;
  show(popup?: Popup): void;
  /** Gives the keyboard to the tree. */
  focusTree(): void;
  /** Opens a tab, and puts the cursor in what a selector finds there, or else in its first field. */
  focusTab(tab: Tab, selector?: string): void;
  showText(shown: boolean): void;
}

export const EditingContext = createContext<Editing | undefined>(undefined);

export function useEditing(): Editing {
  const editing = useContext(EditingContext);
  if (!editing) throw new Error("useEditing needs an EditView above it");
  return editing;
}
