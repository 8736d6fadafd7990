import type { ReactNode } from "react";
import type { Problem } from "../model/problems";

const keyOf = (problem: Problem) => `${problem.file}:${problem.line}:${problem.column} ${problem.message}`;
export const distinct = (problems: readonly Problem[]) => [...new Map(problems.map((p) => [keyOf(p), p]))];
export const toneOf = (problems: readonly Problem[]) =>
  problems.length === 0 ? undefined : problems.every((problem) => problem.warning) ? "warning" : "error";

/** Problems, beside the field that has them. */
export function Complaints({ problems }: { problems: readonly Problem[] }) {
  return distinct(problems).map(([key, problem]) => (
    <p key={key} className="complaint" data-tone={toneOf([problem])}>
      {problem.message}
    </p>
  ));
}

/** A caption over an input, which shows its own problems. */
export function Field(props: { name: string; aside?: string; help?: string; children: ReactNode }) {
  return (
    <div className="field">
      <div className="caption">
        <span className="clip">{props.name}</span>
        <small>{props.aside}</small>
      </div>
      {props.children}
      {props.help && <p className="help">{props.help}</p>}
    </div>
  );
}

/** A caption beside an input. */
export function Row({ name, help, children }: { name: string; help?: string; children: ReactNode }) {
  return (
    <div className="per-child" title={help}>
      <span className="clip">{name}</span>
      {children}
    </div>
  );
}

/** An input, with its problems below it. */
export function Checked({ problems, children }: { problems: readonly Problem[]; children: ReactNode }) {
  return (
    <div className="list" data-problem={toneOf(problems)}>
      {children}
      <Complaints problems={problems} />
    </div>
  );
}
