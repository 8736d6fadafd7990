import { type PointerEvent, useRef, useState } from "react";
import { nodeCell } from "../forms/cells";
import { toneOf } from "../forms/Field";
import type { Param } from "../model/catalog";
import { entry, member } from "../model/cell";
import { type Arrow, BOX, layOutMachine } from "../model/diagram";
import { array, elements, fromPlain, get, insertAt, type Json, object, textAt } from "../model/json";
import { childrenOf, NODE_KEYS, nameOf, titleOf } from "../model/nodes";
import { brief } from "../model/outline";
import { ENDS, type End, machineAround } from "../model/states";
import { beginDrag, type Point } from "../ui/drag";
import { useEditing } from "./context";
import "./states.css";

/** A diagram shrinks this far to fit, and then scrolls. */
const LEAST_SCALE = 0.64;

/** The diagram of the state machine that is selected, or that the selected node is in. */
export function StatesDock() {
  const { catalog, place, view } = useEditing();
  const machine = machineAround(catalog, place);
  return view === "tree" && machine && <Diagram key={machine.node.id} {...machine} />;
}

const ruler = new OffscreenCanvas(1, 1).getContext("2d");

/** The room that an arrow's label takes, with its number. */
function widthOf(label: string) {
  if (ruler) ruler.font = `11px ${getComputedStyle(document.body).fontFamily}`;
  return (ruler?.measureText(label).width ?? 7 * label.length) + 36;
}

function conditionOf(transition: Json) {
  const [event, on, when] = [textAt(transition, "event"), textAt(transition, "on"), get(transition, "when")];
  return [event && `⚡ ${event}`, on && `on ${on}`, when && brief(when)].filter(Boolean).join(" · ") || "always";
}

function pathOf({ from, to, edge, level }: Arrow) {
  const [across, up] = [Math.sign(to - from) * 6, Math.sign(level - edge) * 6];
  return `M${from} ${edge} V${level - up} q0 ${up} ${across} ${up} H${to - across} q${across} 0 ${across} ${-up} V${edge + up}`;
}

function Diagram({ node, param, state: around }: { node: Json; param: Param; state?: Json }) {
  const editing = useEditing();
  const { workspace } = editing;
  const svg = useRef<SVGSVGElement>(null);
  const [band, setBand] = useState<[Point, Point]>();
  const list = member(member(nodeCell(editing, node), "params", "", NODE_KEYS), param.name);
  const transitions = elements(list.value);
  const states = childrenOf(node);
  // The first box stands for any state. A name that no state has gets a box too, so that its arrow can be led elsewhere.
  const mentioned = transitions.flatMap((transition) => ENDS.map((end) => textAt(transition, end)));
  const names = [...new Set(["", ...states.map(nameOf), ...mentioned])];
  const links = transitions.flatMap((transition, index) => {
    const [from = 0, to = 0] = ENDS.map((end) => names.indexOf(textAt(transition, end)));
    return to > 0 ? { index, from, to, room: widthOf(conditionOf(transition)) } : [];
  });
  const { arrows, left, start, top, width, height } = layOutMachine(names.length, links);

  const openForm = (index: number) => {
    workspace.select(node.id, transitions[index]?.id);
    editing.focusTab("node", `[data-entry="${CSS.escape(param.name)} ${index + 1}"]`);
  };
  const stateAt = ({ x, y }: Point) =>
    document
      .elementsFromPoint(x, y)
      .find((element) => element.matches("[data-state]"))
      ?.getAttribute("data-state");
  /** `left` says that the pointer has been off the box that it was pressed on. Otherwise it has only slipped. */
  const drag = (press: PointerEvent, anchor: Point, land: (name: string, left: boolean) => void) => {
    const pressed = stateAt({ x: press.clientX, y: press.clientY });
    let left = false;
    beginDrag(press, {
      move(to) {
        const point = to && new DOMPoint(to.x, to.y).matrixTransform(svg.current?.getScreenCTM()?.inverse());
        left ||= !!to && stateAt(to) !== pressed;
        setBand(point && left ? [anchor, point] : undefined);
      },
      drop(at) {
        const name = stateAt(at);
        if (typeof name === "string") land(name, left);
      },
    });
  };
  const connect = (from: string, to: string) => {
    if (!to) return;
    list.update((old) =>
      insertAt(old?.kind === "array" ? old : array([]), transitions.length, fromPlain(from ? { from, to } : { to })),
    );
    openForm(transitions.length);
  };
  const lead = (index: number, end: End, name: string) => {
    const order = param.params?.map((field) => field.name);
    if (name || end === "from")
      member(entry(list, index, object), end, end, order).update(() => (name ? fromPlain(name) : undefined));
  };

  return (
    <section className="states" aria-label="States">
      <h2>
        {titleOf(node)} <small>Drag between states to add a transition, or an arrow's end to move it.</small>
      </h2>
      <div className="scroll">
        <svg
          ref={svg}
          style={{ maxWidth: width, minWidth: width * LEAST_SCALE }}
          viewBox={`${start} ${top} ${width} ${height}`}
          aria-label="Diagram"
        >
          {names.map((name, box) => {
            const state = states.find((child) => name && nameOf(child) === name);
            // A box that stands for no node selects none, or the next key would act on whatever was selected before.
            const pick = () => (state ? workspace.select(state.id) : workspace.select(node.id, "none"));
            return (
              <foreignObject key={name} x={left(box)} y={0} {...BOX}>
                <button
                  type="button"
                  data-state={name}
                  data-tone={name && !state ? "error" : undefined}
                  aria-label={name ? `State ${name}` : "Any state"}
                  aria-current={!!state && state === around}
                  title={name && !state ? `There is no state named ${name}.` : name}
                  onPointerDown={(press) =>
                    drag(press, { x: left(box) + BOX.width / 2, y: BOX.height / 2 }, (to, left) =>
                      left ? connect(name, to) : pick(),
                    )
                  }
                  onClick={pick}
                  onDoubleClick={() => state && editing.focusTab("node", ".field:has([aria-label=Label])")}
                >
                  <span className="clip">{name || "any state"}</span>
                  {state && state === states[0] && <small>start</small>}
                </button>
              </foreignObject>
            );
          })}
          {arrows.map((arrow) => {
            const { index, from, to, edge, level, room } = arrow;
            const transition = transitions[index] ?? object();
            const up = Math.sign(level - edge);
            const label = `Transition ${index + 1}: ${textAt(transition, "from") || "any state"} to ${textAt(transition, "to")}`;
            return (
              <g
                key={transition.id}
                className="arrow"
                aria-current={transition.id === editing.look.arrow}
                data-tone={toneOf(entry(list, index, object).problems)}
              >
                <path d={pathOf(arrow)} />
                <path className="head" d={`M${to} ${edge} l-4 ${up * 8} h8 z`} />
                <foreignObject x={(from + to - room) / 2} y={level - 8 + up * 9} width={room} height={16}>
                  <button
                    type="button"
                    aria-label={label}
                    title={`${conditionOf(transition)}\nDouble-click or Enter edits it, and Delete deletes it.`}
                    onFocus={() => workspace.select(node.id, transition.id)}
                    onClick={(event) => (event.detail === 0 ? openForm(index) : event.currentTarget.focus())}
                    onDoubleClick={() => openForm(index)}
                  >
                    <b>{index + 1}</b> <span className="clip">{conditionOf(transition)}</span>
                  </button>
                </foreignObject>
                {ENDS.map((end) => (
                  <circle
                    key={end}
                    data-end={`${index + 1} ${end}`}
                    cx={arrow[end]}
                    cy={edge + up * 4}
                    r={7}
                    onPointerDown={(press) =>
                      drag(press, { x: end === "to" ? from : to, y: edge }, (name) => lead(index, end, name))
                    }
                  />
                ))}
              </g>
            );
          })}
          {band && <line x1={band[0].x} y1={band[0].y} x2={band[1].x} y2={band[1].y} />}
        </svg>
      </div>
    </section>
  );
}
