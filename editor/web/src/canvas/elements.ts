import { type Edge, Position } from "@xyflow/react";
import { countBelow, HEIGHT, type Placed, type PlainNode, WIDTH } from "./layout";
import type { CardData, CardNode, Decoration } from "./NodeCard";

export interface Look {
  decorate?: (node: PlainNode) => Decoration | undefined;
  selected?: string;
  collapsed?: ReadonlySet<string>;
  foldable: boolean;
}

// With sizes and handles given, React Flow need not render a node to place its edges.
const handles: CardNode["handles"] = [
  { type: "target", position: Position.Left, x: 0, y: HEIGHT / 2, width: 0, height: 0 },
  { type: "source", position: Position.Right, x: WIDTH, y: HEIGHT / 2, width: 0, height: 0 },
];
const size = { width: WIDTH, height: HEIGHT };

/** Returns a maker of React Flow's nodes and edges that reuses the unchanged ones, so that only changes render. */
export function elementCache() {
  let cache = new Map<string, { key: string; card: CardNode; edge?: Edge }>();
  return (placed: Iterable<Placed>, look: Look) => {
    const next: typeof cache = new Map();
    const nodes: CardNode[] = [];
    const edges: Edge[] = [];
    for (const { node, parent, index, x, y } of placed) {
      const { id, children, ...shown } = node;
      const hidden = look.collapsed?.has(id) ? countBelow(node) : 0;
      const data: CardData = {
        ...shown,
        ...look.decorate?.(node),
        order: parent && parent.children.length > 1 ? index + 1 : 0,
        hidden: look.foldable && children.length > 0 ? hidden : undefined,
        selected: look.selected === id,
      };
      const key = JSON.stringify(data);
      const old = cache.get(id);
      let card = old?.key === key ? old.card : undefined;
      if (card?.position.x !== x || card.position.y !== y) {
        card = {
          id,
          type: "card",
          position: { x, y },
          data: card?.data ?? { ...data },
          ...size,
          measured: size,
          handles,
        };
      }
      const className = data.status ?? "";
      let edge = old?.edge;
      if (edge?.source !== parent?.id || edge?.className !== className) {
        edge = parent && { id, source: parent.id, target: id, type: "branch", className };
      }
      next.set(id, { key, card, edge });
      nodes.push(card);
      if (edge) edges.push(edge);
    }
    cache = next;
    return { nodes, edges };
  };
}
