import type { Editing } from "../edit/context";
import type { Cell } from "../model/cell";
import { type Json, object } from "../model/json";
import { update } from "../model/nodes";

export const fileCell = ({ workspace, report, json }: Editing): Cell => ({
  label: "",
  value: json,
  problems: report?.problems.filter((problem) => !problem.node && problem.path) ?? [],
  update: (change, gesture) => workspace.edit((file) => change(file) ?? object(), gesture),
});

export const nodeCell = ({ workspace, report }: Editing, node: Json): Cell => ({
  label: "",
  value: node,
  problems: report?.problems.filter((problem) => problem.node === node.id) ?? [],
  update: (change, gesture) =>
    workspace.edit((file) => update(file, node.id, (old) => change(old) ?? { ...object(), id: old.id }), gesture),
});
