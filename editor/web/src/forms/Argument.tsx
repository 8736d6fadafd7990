import { Plus, Sigma, Variable } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useEditing } from "../edit/context";
import type { Param } from "../model/catalog";
import { type Cell, member, problemsBeside } from "../model/cell";
import { clone, fromPlain, get, isNull, type Json, members, set, stringOf, textAt } from "../model/json";
import { newNode, typeOf } from "../model/nodes";
import { brief } from "../model/outline";
import { compact, parse } from "../model/source";
import { declarationOf, expressionIn, freeVariable, referenceIn, setVariable, variablesOf } from "../model/variables";
import { Expression } from "./Expression";
import { Checked, Complaints, Field, Row } from "./Field";
import { List } from "./List";
import { Literal, Select, TextInput, zeroOf } from "./Literal";

interface Props {
  cell: Cell;
  param: Param;
  fallback?: Json;
  /** For a field of a group, the names to choose from and what to call none. */
  offer?(field: string): { choices: readonly string[]; blank: string } | undefined;
}

/** The input for a param, as its form allows. */
export function Argument(props: Props): ReactNode {
  const { cell, param } = props;
  if (param.list) {
    const blank = () => zeroOf(param.type || "any");
    return (
      <List
        cell={cell}
        blank={blank}
        row={(row) => <Argument {...props} cell={row} param={{ ...param, list: false }} />}
      />
    );
  }
  if (param.form === "group") return <Group {...props} />;
  if (param.form === "variable") return <VariableChoice {...props} />;
  const fallback = param.default === undefined ? props.fallback : fromPlain(param.default);
  if (param.form !== "literal") return <Flexible {...props} fallback={fallback} />;
  return <Literal {...literalProps(cell, param, fallback)} {...props.offer?.(param.name)} />;
}

/** Params that name something, where a space at one end would only make it another thing. */
const NAMES = ["event", "pool"];

function literalProps(cell: Cell, param: Param, fallback?: Json) {
  return {
    cell,
    fallback,
    type: param.type || "any",
    required: param.required,
    choices: param.enum,
    trim: NAMES.includes(param.name),
  };
}

function Group({ cell, param, offer }: Props) {
  const names = param.params?.map(({ name }) => name) ?? [];
  return (
    <fieldset className="variable" aria-label={cell.label}>
      {param.params?.map((field) => (
        <Row key={field.name} name={field.name} help={field.description}>
          <Argument param={field} offer={offer} cell={member(cell, field.name, `${cell.label} ${field.name}`, names)} />
        </Row>
      ))}
      <Leftovers cell={cell} known={names} />
      <Complaints problems={problemsBeside(cell, [...names, ...members(cell.value).map(({ key }) => key)])} />
    </fieldset>
  );
}

/** A new variable starts with `fallback` as its default. */
function VariableChoice({ cell, param, fallback, blank, children }: Props & { blank?: string; children?: ReactNode }) {
  const { json, components } = useEditing();
  const fitting = variablesOf(json).filter((item) => !param.type || textAt(item.value, "type") === param.type);
  const declare = () => {
    const name = freeVariable(json, param.name, Object.keys(components));
    const declaration = set(fromPlain({ type: param.type || "number" }), "default", fallback && clone(fallback));
    cell.update(() => fromPlain({ var: name }), { also: (file) => setVariable(file, name, declaration) });
  };
  return (
    <Checked problems={cell.problems}>
      <div className="control bound">
        <Select
          label={cell.label}
          value={referenceIn(cell.value) ?? (param.form === "variable" ? stringOf(cell.value) : "")}
          blank={blank}
          options={fitting.map((item) => item.key)}
          onChange={(name) => name && cell.update(() => fromPlain({ var: name }))}
        />
        <button
          type="button"
          className="icon"
          aria-label={`New variable for ${cell.label}`}
          title="New variable"
          onClick={declare}
        >
          <Plus />
        </button>
        {children}
      </div>
    </Checked>
  );
}

// The ways to give a value. Any other is the name of a scoring function, so these cannot be names.
const [LITERAL, VARIABLE, EXPRESSION] = ["", "$", "="];

function wayOf(param: Param, value?: Json) {
  if (get(value, "var")) return VARIABLE;
  // A condition that is a constant would be no use.
  if (get(value, "expr") || (!value && param.required && param.type === "bool")) return EXPRESSION;
  return param.form === "score" ? typeOf(value) : LITERAL;
}

/** A literal, a variable, an expression or a scoring function. Looking at another way changes nothing, and going back loses nothing. */
function Flexible(props: Props) {
  const { cell, param, fallback } = props;
  const { label, value } = cell;
  const { json, catalog } = useEditing();
  const stored = wayOf(param, value);
  const [wanted, setWanted] = useState<{ way: string; over?: Json }>();
  const stillWanted = !!wanted && (wanted.over && compact(wanted.over)) === (value && compact(value));
  const way = stillWanted ? wanted.way : stored;
  const last = useRef(new Map<string, Json | undefined>()).current;
  if (value || stored === LITERAL) last.set(stored, value);

  const asLiteral = () => {
    if (last.has(LITERAL)) return last.get(LITERAL);
    const same = get(declarationOf(json, referenceIn(value)), "default") ?? parse(expressionIn(value) ?? "");
    return same && clone(same);
  };
  const take = (next: string) => {
    const made = next === LITERAL ? asLiteral() : (last.get(next) ?? (catalog.has(next) ? newNode(next) : value));
    const changes = next !== stored && made !== value;
    setWanted({ way: next, over: changes ? made : value });
    if (changes) cell.update(() => made);
  };
  const toggles = (
    [
      [VARIABLE, Variable, `Take ${label} from a variable`, "Use a variable"],
      [EXPRESSION, Sigma, `Compute ${label}`, "Use an expression"],
    ] as const
  ).map(([own, Icon, name, title]) => (
    <button
      key={own}
      type="button"
      className="icon"
      aria-pressed={way === own}
      aria-label={name}
      title={way === own ? "Use a literal" : title}
      onClick={() => take(way === own ? LITERAL : own)}
    >
      <Icon />
    </button>
  ));

  const literal = last.get(LITERAL);
  let input = <Scorer cell={cell} />;
  if (way === LITERAL) {
    input = <Literal {...literalProps(cell, param, fallback)}>{toggles}</Literal>;
  } else if (way === VARIABLE) {
    const blank = stored === VARIABLE ? undefined : `Choose…${isNull(value) ? "" : ` (still ${brief(value)})`}`;
    input = (
      <VariableChoice {...props} fallback={isNull(literal) ? fallback : literal} blank={blank}>
        {toggles}
      </VariableChoice>
    );
  } else if (way === EXPRESSION) {
    const spelt =
      value && !isNull(value) && value.kind === "scalar" && !["duration", "entity"].includes(param.type ?? "");
    input = (
      <Checked problems={cell.problems}>
        <div className="control bound">
          <Expression
            cell={cell}
            initial={referenceIn(value) ?? (spelt ? compact(value) : "")}
            autoFocus={stillWanted}
          />
          {toggles}
        </div>
      </Checked>
    );
  }
  const scorers = param.form === "score" ? [...catalog.values()].filter((t) => t.category === "score") : [];
  const scorer = [VARIABLE, EXPRESSION].includes(way) ? LITERAL : way;
  if (scorers.length === 0 && !scorer) return input;
  return (
    <div className="list">
      <Select
        label={`${label} function`}
        value={scorer}
        blank="(no scoring function)"
        options={scorers.map((t) => t.type)}
        onChange={take}
      />
      {input}
    </div>
  );
}

function Scorer({ cell }: { cell: Cell }) {
  const params = useEditing().catalog.get(typeOf(cell.value))?.params ?? [];
  const given = member(cell, "params");
  const names = params.map(({ name }) => name);
  return (
    <>
      {params.map((param) => (
        <Field key={param.name} name={param.name} aside={param.type} help={param.description}>
          <Argument param={param} cell={member(given, param.name, `${cell.label} ${param.name}`)} />
        </Field>
      ))}
      <Leftovers cell={given} known={names} />
      <Complaints problems={cell.problems.filter(({ path }) => path?.[0] !== "params" || !path[1])} />
    </>
  );
}

/** The members of an object that no form knows. They stay in the file until someone removes them. */
export function Leftovers({
  cell,
  known,
  aside = "unknown",
}: {
  cell: Cell;
  known: readonly string[];
  aside?: string;
}) {
  const keys = new Set(members(cell.value).flatMap(({ key }) => (known.includes(key) ? [] : key)));
  return [...keys].map((key) => {
    const own = member(cell, key);
    const kept: Cell = {
      ...own,
      update: (change, gesture) => own.update((old) => change(old) ?? fromPlain(""), gesture),
    };
    return (
      <Field key={key} name={key} aside={aside}>
        <Checked problems={own.problems}>
          <div className="control">
            <TextInput cell={kept} type="any" />
            <button type="button" aria-label={`Remove ${key}`} onClick={() => own.update(() => undefined)}>
              Remove
            </button>
          </div>
        </Checked>
      </Field>
    );
  });
}
