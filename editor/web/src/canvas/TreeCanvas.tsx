import {
  Background,
  type EdgeProps,
  getSmoothStepPath,
  Panel,
  Position,
  ReactFlow,
  ReactFlowProvider,
  useInternalNode,
  useReactFlow,
  useStore,
  ViewportPortal,
} from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import {
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  type Ref,
  useCallback,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
} from "react";
import type { Point } from "../ui/drag";
import "./canvas.css";
import { elementCache } from "./elements";
import { type Drop, dropAt, HEIGHT, layOut, type Placed, type PlainNode, WIDTH } from "./layout";
import { CardEvents, type CardNode, type Decoration, NodeCard } from "./NodeCard";
import { FAR, Overview, spread } from "./Overview";
import { useCamera } from "./useCamera";

export type { Decoration, Drop, PlainNode };

export interface CanvasHandle {
  fit(): void;
  zoom(factor: number): void;
  /** Marks and returns the allowed drop that a point of the window means. With no point, it clears the mark. */
  aim(at: Point | undefined, allowed: (drop: Drop) => boolean): Drop | undefined;
}

export interface TreeCanvasProps {
  /** The tree is laid out again when this object changes, so keep it while only decorations do. */
  root: PlainNode;
  /** The view is fitted to the tree when this changes. */
  viewKey?: string;
  decorate?: (node: PlainNode) => Decoration | undefined;
  /** The id of a node to outline. */
  selected?: string;
  /** A node to bring into view whenever it or its `turn` changes. */
  sought?: { id?: string; turn?: unknown };
  collapsed?: ReadonlySet<string>;
  onToggle?: (id: string) => void;
  onClick?: (id: string, event: MouseEvent) => void;
  onDoubleClick?: (id: string, event: MouseEvent) => void;
  onContextMenu?: (id: string, event: MouseEvent) => void;
  onPaneClick?: () => void;
  onPress?: (id: string, event: PointerEvent) => void;
  ref?: Ref<CanvasHandle>;
  /** Drawn over the canvas. */
  children?: ReactNode;
}

// The ends come from the layout. React Flow's own are measured, and wrong if the zoom changes meanwhile.
function Branch({ source, target }: EdgeProps) {
  const from = useInternalNode(source)?.position;
  const to = useInternalNode(target)?.position;
  if (!from || !to) return null;
  const [path] = getSmoothStepPath({
    sourceX: from.x + WIDTH,
    sourceY: from.y + HEIGHT / 2,
    sourcePosition: Position.Right,
    targetX: to.x,
    targetY: to.y + HEIGHT / 2,
    targetPosition: Position.Left,
    borderRadius: 9,
    offset: 8,
    stepPosition: 0.36,
  });
  return <path className="branch" d={path} />;
}

const nodeTypes = { card: NodeCard };
const edgeTypes = { branch: Branch };

/** Draws a tree, tidily laid out, with panning and zooming. It fills its parent. */
export function TreeCanvas(props: TreeCanvasProps) {
  return (
    <ReactFlowProvider>
      <Canvas {...props} />
    </ReactFlowProvider>
  );
}

function Canvas(props: TreeCanvasProps) {
  const { root, collapsed, decorate, selected } = props;
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const placed = useMemo(() => layOut(root, collapsed), [root, collapsed]);
  const [elements] = useState(elementCache);
  const foldable = !!props.onToggle;
  const far = useStore((state) => state.transform[2] < FAR);
  const { nodes, edges } = useMemo(
    () => elements(far ? [] : placed.values(), { decorate, selected, collapsed, foldable }),
    [elements, far, placed, decorate, selected, collapsed, foldable],
  );
  const camera = useCamera(placed, props.viewKey ?? "", props.sought, far);
  const [drop, setDrop] = useState<Drop>();
  useImperativeHandle(props.ref, () => ({
    ...camera,
    aim(at, allowed) {
      const point =
        at && frame.current?.contains(document.elementFromPoint(at.x, at.y)) && flow.screenToFlowPosition(at);
      const next = point ? dropAt(placed.values(), point.x, point.y, allowed) : undefined;
      setDrop((old) => (old?.id === next?.id && old?.where === next?.where ? old : next));
      return next;
    },
  }));

  // React Flow renders every node again when a handler changes, so these never do.
  const latest = useRef(props);
  latest.current = props;
  const events = useMemo(
    () => ({
      toggle: (id: string) => latest.current.onToggle?.(id),
      press: (id: string, event: PointerEvent) => latest.current.onPress?.(id, event),
    }),
    [],
  );
  const onClick = useCallback((event: MouseEvent, node: CardNode) => {
    latest.current.onClick?.(node.id, event);
  }, []);
  const onDoubleClick = useCallback(
    (event: MouseEvent, node: CardNode) => latest.current.onDoubleClick?.(node.id, event),
    [],
  );
  const onContextMenu = useCallback((event: MouseEvent, node: CardNode) => {
    event.preventDefault();
    latest.current.onContextMenu?.(node.id, event);
  }, []);
  const onPaneClick = (event: MouseEvent) => {
    const box = frame.current?.getBoundingClientRect();
    if (!far || !box) return props.onPaneClick?.();
    const { pitch, at } = spread(placed, box.width, flow.getViewport().y, flow.getZoom());
    const off = (place: Placed) =>
      Math.hypot(box.left + at(place)[0] + pitch / 3 - event.clientX, box.top + at(place)[1] - event.clientY);
    const nearest = [...placed.values()].reduce((best, place) => (off(place) < off(best) ? place : best));
    camera.closeUp(nearest);
    props.onClick?.(nearest.node.id, event);
  };

  const target = drop && placed.get(drop.id);

  return (
    <div ref={frame} className="canvas" role="tree" aria-label="Tree">
      <CardEvents value={events}>
        <ReactFlow
          nodes={nodes}
          edges={edges}
          nodeTypes={nodeTypes}
          edgeTypes={edgeTypes}
          onNodeClick={onClick}
          onNodeDoubleClick={onDoubleClick}
          onNodeContextMenu={onContextMenu}
          onPaneClick={onPaneClick}
          onlyRenderVisibleElements
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          zoomOnDoubleClick={false}
          disableKeyboardA11y
          deleteKeyCode={null}
          selectionKeyCode={null}
          multiSelectionKeyCode={null}
          panActivationKeyCode={null}
          minZoom={camera.leastZoom}
          maxZoom={2}
        >
          {!far && <Background gap={22} size={1.4} color="var(--border)" />}
          <ViewportPortal>
            {target && (
              <div
                className={`drop ${drop.where}`}
                style={{ left: target.x, top: target.y, width: WIDTH, height: HEIGHT }}
              />
            )}
          </ViewportPortal>
          <Panel position="bottom-left" className="canvas-controls">
            <button type="button" className="icon" title="Zoom out" onClick={() => camera.zoom(0.8)}>
              <ZoomOut />
            </button>
            <button type="button" className="icon" title="Zoom in" onClick={() => camera.zoom(1.25)}>
              <ZoomIn />
            </button>
            <button type="button" className="icon" title="Fit the tree" onClick={camera.fit}>
              <Maximize />
            </button>
          </Panel>
        </ReactFlow>
      </CardEvents>
      {far && <Overview placed={placed} decorate={decorate} />}
      {props.children}
    </div>
  );
}
