import type { PointerEvent } from "react";
import type { Drop } from "../canvas/layout";
import { get, type Json } from "../model/json";
import { places, titleOf } from "../model/nodes";
import { accepts } from "../model/tree";
import { beginDrag, type Point } from "../ui/drag";
import { add, beside, inside, moveTo } from "./actions";
import type { Editing } from "./context";

/** Drags a node of the tree to another place, or a new node into it. */
export function dragNode(e: Editing, press: PointerEvent, node: Json) {
  const { json } = e;
  if (!json || e.view !== "tree") return;
  const moving = places(json).get(node.id);
  const slotOf = ({ id, where }: Drop) => {
    const place = places(json).get(id);
    return place && (where === "inside" ? inside(place) : beside(place, where === "after" ? 1 : 0));
  };
  const aim = (at?: Point) =>
    e.canvas.current?.aim(at, (drop) => {
      const slot = slotOf(drop);
      return !!slot && accepts(e.catalog, json, slot, moving);
    });
  beginDrag(press, {
    label: titleOf(node),
    move: aim,
    drop(at) {
      const drop = aim(at);
      aim();
      const first = !get(json, "root") && document.elementFromPoint(at.x, at.y)?.closest(".surface");
      const slot = first ? { index: 0 } : drop && slotOf(drop);
      if (!slot || e.workspace.draft?.doc !== e.draft?.doc) return;
      if (moving) moveTo(e, moving, slot);
      else add(e, node, slot);
      e.focusTree();
    },
  });
}
