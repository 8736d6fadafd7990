import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import { createContext, memo, type PointerEvent, useContext } from "react";
import { TypeIcon } from "./TypeIcon";

export type Tone = "success" | "failure" | "running" | "halted" | "error" | "warning";

/** How a view marks a node. It is plain data, compared by value. */
export interface Decoration {
  /** Colours the node and, unless it is an error or a warning, the edge into it. */
  status?: Tone;
  badges?: { text: string; tone?: Tone; title?: string }[];
  breakpoint?: boolean;
  dimmed?: boolean;
  /** From 0 to 1: a bar along the bottom. */
  meter?: number;
}

export type CardData = Decoration & {
  type: string;
  category: string;
  name?: string;
  detail?: string;
  note?: string;
  /** The place among siblings, from 1, or 0 for an only child. */
  order: number;
  /** Absent if the node cannot be collapsed; otherwise how many nodes are hidden below it. */
  hidden?: number;
  selected: boolean;
};

export type CardNode = Node<CardData & Record<string, unknown>, "card">;

export const CardEvents = createContext({
  toggle: (_id: string) => {},
  press: (_id: string, _event: PointerEvent) => {},
});

function Card({ id, data }: NodeProps<CardNode>) {
  const events = useContext(CardEvents);
  const subtitle = [data.name && data.type, data.detail].filter(Boolean).join(" · ");
  return (
    <div
      role="treeitem"
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()} // a card that leaves the view would take the focus with it
      aria-selected={data.selected}
      aria-label={data.name || data.type}
      className={`card nopan${data.dimmed ? " dimmed" : ""}`}
      data-category={data.category}
      data-tone={data.status}
      title={[data.name || data.type, subtitle, data.note].filter(Boolean).join("\n")}
      onPointerDown={(event) => events.press(id, event)}
    >
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <Handle type="source" position={Position.Right} isConnectable={false} />
      {data.order > 0 && <span className="card-order">{data.order}</span>}
      {data.breakpoint && <span className="card-breakpoint" title="Breakpoint" />}
      <TypeIcon type={data.type} category={data.category} />
      <span className="card-text">
        <b>{data.name || data.type}</b>
        {subtitle && <small>{subtitle}</small>}
      </span>
      <span className="card-badges">
        {data.badges?.map((badge) => (
          <span key={`${badge.tone} ${badge.text} ${badge.title}`} data-tone={badge.tone} title={badge.title}>
            {badge.text}
          </span>
        ))}
      </span>
      {data.meter !== undefined && <span className="card-meter" style={{ scale: `${data.meter} 1` }} />}
      {data.hidden !== undefined && (
        <button
          type="button"
          tabIndex={-1}
          className={data.hidden ? "card-fold folded" : "card-fold"}
          aria-label={data.hidden ? "Expand" : "Collapse"}
          onDoubleClick={(event) => event.stopPropagation()}
          onClick={(event) => {
            event.stopPropagation();
            events.toggle(id);
          }}
        >
          {data.hidden ? `+${data.hidden}` : "−"}
        </button>
      )}
    </div>
  );
}

// A node that only moves is not drawn again.
export const NodeCard = memo(Card, (a, b) => a.data === b.data);
