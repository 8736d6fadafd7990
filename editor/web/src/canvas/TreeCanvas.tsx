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
  ViewportPortal,
} from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import {
  type DragEvent,
  type MouseEvent,
  type ReactNode,
  type Ref,
  useCallback,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
} from "react";
import "./canvas.css";
import { elementCache } from "./elements";
import { type Drop, dropAt, HEIGHT, layOut, type PlainNode, WIDTH } from "./layout";
import { CardEvents, type CardNode, type Decoration, NodeCard } from "./NodeCard";
import { useCamera } from "./useCamera";

export type { Decoration, Drop, PlainNode };

export interface CanvasHandle {
  fit(): void;
  zoom(factor: number): void;
  focus(): void;
}

export interface TreeCanvasProps {
  /** The tree is laid out again when this object changes, so keep it while only decorations do. */
  root: PlainNode;
  /** The view is fitted to the tree when this changes. */
  viewKey?: string;
  decorate?: (node: PlainNode) => Decoration | undefined;
  /** The id of a node to outline and keep in view. */
  selected?: string;
  collapsed?: ReadonlySet<string>;
  onToggle?: (id: string) => void;
  onClick?: (id: string, event: MouseEvent) => void;
  onDoubleClick?: (id: string, event: MouseEvent) => void;
  onContextMenu?: (id: string, event: MouseEvent) => void;
  onPaneClick?: () => void;
  /** Makes nodes draggable, and the canvas a target for drags from anywhere. */
  drag?: { start(id: string): void; allows(drop: Drop): boolean; drop(drop: Drop): void };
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
  const { root, collapsed, decorate, selected, drag } = props;
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const placed = useMemo(() => layOut(root, collapsed), [root, collapsed]);
  const [elements] = useState(elementCache);
  const [foldable, draggable] = [!!props.onToggle, !!drag];
  const { nodes, edges } = useMemo(
    () => elements(placed.values(), { decorate, selected, collapsed, foldable, draggable }),
    [elements, placed, decorate, selected, collapsed, foldable, draggable],
  );
  const camera = useCamera(placed, props.viewKey ?? "", selected);
  useImperativeHandle(props.ref, () => ({ ...camera, focus: () => frame.current?.focus() }));

  // React Flow renders every node again when a handler changes, so these never do.
  const latest = useRef(props);
  latest.current = props;
  const events = useMemo(
    () => ({
      toggle: (id: string) => latest.current.onToggle?.(id),
      drag: (id: string) => latest.current.drag?.start(id),
    }),
    [],
  );
  const onClick = useCallback((event: MouseEvent, node: CardNode) => {
    frame.current?.focus();
    latest.current.onClick?.(node.id, event);
  }, []);
  const onDoubleClick = useCallback(
    (event: MouseEvent, node: CardNode) => latest.current.onDoubleClick?.(node.id, event),
    [],
  );
  const onContextMenu = useCallback((event: MouseEvent, node: CardNode) => {
    event.preventDefault();
    frame.current?.focus();
    latest.current.onContextMenu?.(node.id, event);
  }, []);
  const onPaneClick = useCallback(() => {
    frame.current?.focus();
    latest.current.onPaneClick?.();
  }, []);

  const [drop, setDrop] = useState<Drop>();
  const dropFor = (event: DragEvent) => {
    const { x, y } = flow.screenToFlowPosition({ x: event.clientX, y: event.clientY });
    const ours = event.dataTransfer.types.includes("application/x-thicket");
    return drag && ours ? dropAt(placed.values(), x, y, drag.allows) : undefined;
  };
  const onDragOver = (event: DragEvent) => {
    const next = dropFor(event);
    if (next) event.preventDefault();
    if (next?.id !== drop?.id || next?.where !== drop?.where) setDrop(next);
  };
  const target = drop && placed.get(drop.id);

  return (
    <div
      ref={frame}
      className="canvas"
      role="tree"
      aria-label="Tree"
      tabIndex={0}
      onDragEnter={onDragOver}
      onDragOver={onDragOver}
      onDragLeave={(event) => frame.current?.contains(event.relatedTarget as Element | null) || setDrop(undefined)}
      onDragEnd={() => setDrop(undefined)}
      onDrop={(event) => {
        event.preventDefault();
        const at = dropFor(event);
        setDrop(undefined);
        if (at) drag?.drop(at);
        frame.current?.focus();
      }}
    >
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
          minZoom={0.15}
          maxZoom={2}
        >
          <Background gap={22} size={1.4} color="var(--border)" />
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
      {props.children}
    </div>
  );
}
