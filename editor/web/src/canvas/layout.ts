import { hierarchy, tree } from "d3-hierarchy";

/** A node of any tree that the canvas can draw. */
export interface PlainNode {
  /** Unique in the tree. */
  id: string;
  type: string;
  /** A catalog's category; anything else is drawn as unknown. */
  category: string;
  name?: string;
  /** A line under the title, such as the params. */
  detail?: string;
  /** Shown on hover. */
  note?: string;
  children: readonly PlainNode[];
}

/** A node with its top left corner. */
export interface Placed {
  node: PlainNode;
  parent?: PlainNode;
  index: number;
  x: number;
  y: number;
}

export const WIDTH = 196;
export const HEIGHT = 46;
export const COLUMN = WIDTH + 48;
const ROW = HEIGHT + 12;

/** Lays a tree out from left to right, so that children read from top to bottom in the order that they run. */
export function layOut(root: PlainNode, collapsed?: ReadonlySet<string>): Map<string, Placed> {
  const placed = new Map<string, Placed>();
  tree<PlainNode>()
    .nodeSize([ROW, COLUMN])
    .separation((a, b) => (a.parent === b.parent ? 1 : 1.25))(
      hierarchy(root, (node) => (collapsed?.has(node.id) ? undefined : node.children)),
    )
    .eachBefore(({ data, parent, x, y }) => {
      const index = parent?.data.children.indexOf(data) ?? 0;
      placed.set(data.id, { node: data, parent: parent?.data, index, x: y, y: x });
    });
  return placed;
}

export const countBelow = (node: PlainNode): number => node.children.reduce((n, child) => n + 1 + countBelow(child), 0);

/** Where something is dropped, in relation to a node. */
export interface Drop {
  id: string;
  where: "before" | "after" | "inside";
}

/** The allowed drop that a point means: the middle or right of a node is inside it, and its edges are beside it. */
export function dropAt(placed: Iterable<Placed>, x: number, y: number, allowed: (drop: Drop) => boolean) {
  let nearest: Placed | undefined;
  let least = COLUMN;
  for (const p of placed) {
    const distance = Math.hypot(Math.max(p.x - x, 0, x - p.x - WIDTH), Math.max(p.y - y, 0, y - p.y - HEIGHT));
    if (distance < least) [nearest, least] = [p, distance];
  }
  if (!nearest) return undefined;
  const id = nearest.node.id;
  const offset = (y - nearest.y) / HEIGHT - 0.5;
  const beside: Drop = { id, where: offset < 0 ? "before" : "after" };
  const inside: Drop = { id, where: "inside" };
  return (Math.abs(offset) < 0.27 || x > nearest.x + WIDTH ? [inside, beside] : [beside, inside]).find(allowed);
}
