import { Sigma, Variable } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Param } from "../model/catalog";
import { clone, fromPlain, get, type Json, members, set, stringOf, textAt } from "../model/json";
import type { Problem } from "../model/problems";
import { compact } from "../model/source";
import { newNode, paramOf, setParam, typeOf } from "../model/tree";
import { freeName, referenceIn, setVariable, variablesOf } from "../model/variables";
import { useEditing } from "./context";
import { List, Literal, Select, TextInput, type ValueProps, zeroOf } from "./Literal";
import { Complaints } from "./Reports";

export function Field(props: {
  name: string;
  aside?: string;
  help?: string;
  problems?: readonly Problem[];
  children: ReactNode;
}) {
  const { problems = [] } = props;
  return (
    <div className={problems.some((problem) => !problem.warning) ? "field wrong" : "field"}>
      <div className="caption">
        <span className="clip">{props.name}</span>
        <small>{props.aside}</small>
      </div>
      {props.children}
      <Complaints problems={problems} />
      {props.help && <p className="help">{props.help}</p>}
    </div>
  );
}

type ArgumentProps = ValueProps & { param: Param; fallback?: Json };

const NEW_VARIABLE = "\0new";

/** A new variable starts with `initial` as its default. */
function VariableChoice({ label, value, onChange, param, initial }: ArgumentProps & { initial?: Json }) {
  const { json, workspace } = useEditing();
  const fitting = variablesOf(json).filter((item) => !param.type || textAt(item.value, "type") === param.type);
  const choose = (chosen: string) => {
    const name = chosen === NEW_VARIABLE && json ? freeName(json, param.name) : chosen;
    onChange(fromPlain({ var: name }));
    if (chosen !== NEW_VARIABLE) return;
    const declaration = set(fromPlain({ type: param.type || "number" }), "default", initial && clone(initial));
    workspace.edit((file) => setVariable(file, name, declaration), { run: workspace.draft?.history.run });
  };
  return (
    <Select
      label={label}
      value={referenceIn(value) ?? stringOf(value)}
      options={fitting.map((item) => item.key)}
      onChange={choose}
    >
      <option value={NEW_VARIABLE}>New variable</option>
    </Select>
  );
}

function Scorer({ label, value, onChange }: ValueProps & { value: Json }) {
  const params = useEditing().catalog.get(typeOf(value))?.params ?? [];
  return params.map((param) => (
    <Field key={param.name} name={param.name} aside={param.type} help={param.description}>
      <Argument
        param={param}
        label={`${label} ${param.name}`}
        value={paramOf(value, param.name)}
        onChange={(next) => onChange(setParam(value, param.name, next))}
      />
    </Field>
  ));
}

function Group({ label, value, onChange, param }: ArgumentProps) {
  return (
    <fieldset className="variable" aria-label={label}>
      {param.params?.map((field) => (
        <div className="per-child" key={field.name} title={field.description}>
          <span>{field.name}</span>
          <Argument
            param={field}
            label={`${label} ${field.name}`}
            value={get(value, field.name)}
            onChange={(next) => onChange(set(value, field.name, next))}
          />
        </div>
      ))}
    </fieldset>
  );
}

function Expression({ label, value, onChange }: ValueProps) {
  return (
    <div className="control bound">
      <TextInput
        label={label}
        type="string"
        value={get(value, "expr")}
        onChange={(text) => onChange(set(value, "expr", text ?? fromPlain("")))}
      />
      <button type="button" className="icon" aria-pressed aria-label={`Compute ${label}`} onClick={() => onChange()}>
        <Sigma />
      </button>
    </div>
  );
}

/** The input for a param: a literal, a variable or a scoring function, as its form allows. */
export function Argument(props: ArgumentProps): ReactNode {
  const { label, value, onChange, param } = props;
  const { json, catalog } = useEditing();
  // The literal that a variable replaced, for the way back.
  const [literal, setLiteral] = useState<Json>();
  const type = param.type || "any";
  if (param.list) {
    return (
      <List
        {...props}
        blank={() => zeroOf(type)}
        row={(entry) => <Argument {...entry} param={{ ...param, list: false }} />}
      />
    );
  }
  if (param.form === "group") return <Group {...props} />;
  if (param.form !== "literal" && get(value, "expr")) return <Expression {...props} />;
  if (param.form === "variable")
    return (
      <div className="control">
        <VariableChoice {...props} />
      </div>
    );

  const bound = param.form !== "literal" && get(value, "var") !== undefined;
  const scoring = param.form === "score" && typeOf(value) ? value : undefined;
  const scorers =
    param.form === "score" ? [...catalog.values()].filter((t) => t.category === "score").map((t) => t.type) : [];
  const fallback = param.default === undefined ? props.fallback : fromPlain(param.default);
  const toggle = () => {
    const first = variablesOf(json).find((item) => textAt(item.value, "type") === type);
    if (!bound) setLiteral(value);
    onChange(bound ? literal : fromPlain({ var: first?.key ?? "" }));
  };
  return (
    <div className="list">
      {(scoring || scorers.length > 0) && (
        <Select
          label={`${label} function`}
          value={typeOf(scoring)}
          blank="A number or a variable"
          options={scorers}
          onChange={(name) => onChange(name ? newNode(name) : undefined)}
        />
      )}
      {scoring ? (
        <Scorer {...props} value={scoring} />
      ) : (
        <div className={bound ? "control bound" : "control"}>
          {bound ? (
            <VariableChoice {...props} initial={literal ?? fallback} />
          ) : (
            <Literal
              label={label}
              value={value}
              onChange={onChange}
              type={type}
              fallback={fallback}
              choices={param.enum}
            />
          )}
          {param.form !== "literal" && (
            <button
              type="button"
              className="icon"
              aria-pressed={bound}
              aria-label={`Take ${label} from a variable`}
              title={bound ? "Use a literal" : "Use a variable"}
              onClick={toggle}
            >
              <Variable />
            </button>
          )}
          {param.form !== "literal" && (
            <button
              type="button"
              className="icon"
              aria-label={`Compute ${label}`}
              title="Use an expression"
              onClick={() => onChange(fromPlain({ expr: referenceIn(value) ?? (value ? compact(value) : "") }))}
            >
              <Sigma />
            </button>
          )}
        </div>
      )}
    </div>
  );
}

/** The members of an object that no form knows. They stay in the file until someone removes them. */
export function Leftovers(props: {
  of?: Json;
  known: readonly string[];
  problems(key: string): Problem[];
  onChange(json: Json, key: string): void;
}) {
  const keys = new Set(
    members(props.of)
      .map((item) => item.key)
      .filter((key) => !props.known.includes(key)),
  );
  return [...keys].map((key) => (
    <Field key={key} name={key} aside="unknown" problems={props.problems(key)}>
      <div className="pair">
        <Literal
          label={key}
          type="any"
          value={get(props.of, key)}
          onChange={(next) => props.onChange(set(props.of, key, next ?? fromPlain(null)), key)}
        />
        <button
          type="button"
          aria-label={`Remove ${key}`}
          onClick={() => props.onChange(set(props.of, key, undefined), "")}
        >
          Remove
        </button>
      </div>
    </Field>
  ));
}
