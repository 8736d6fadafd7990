import { fromPlain, type Json, set, textAt } from "../model/json";
import { stemOf, under } from "../model/problems";
import { FILE_KEYS } from "../model/tree";
import { type Tab, useEditing } from "./context";
import { NodeForm } from "./NodeForm";
import { Field, Leftovers } from "./ParamField";
import { Variables } from "./Variables";
import { isDirty } from "./workspace";

const TABS: [Tab, string][] = [
  ["node", "Node"],
  ["variables", "Variables"],
  ["tree", "Tree"],
];

export function Inspector({ tab, setTab }: { tab: Tab; setTab(tab: Tab): void }) {
  const { json, place, state } = useEditing();
  return (
    <aside className="inspector">
      <nav className="segmented">
        {TABS.map(([name, title]) => (
          <button type="button" key={name} aria-pressed={tab === name} onClick={() => setTab(name)}>
            {title}
          </button>
        ))}
      </nav>
      {json && (
        <div className="form scroll" key={state.current}>
          {tab === "node" &&
            (place ? (
              <NodeForm key={place.node.id} node={place.node} json={json} />
            ) : (
              <p className="empty">Select a node to edit it.</p>
            ))}
          {tab === "variables" && <Variables json={json} />}
          {tab === "tree" && <TreeForm json={json} />}
        </div>
      )}
    </aside>
  );
}

function TreeForm({ json }: { json: Json }) {
  const { workspace, draft } = useEditing();
  if (!draft) return null;
  const problems = (key: string) => under(draft.problems?.filter((problem) => !problem.node) ?? [], key);
  const change = (next: Json, key: string) => workspace.edit(() => next, { run: key || undefined });
  const setText = (key: string, text: string) =>
    change(set(json, key, text ? fromPlain(text) : undefined, FILE_KEYS), key);
  return (
    <>
      <Field name="Name" problems={problems("name")}>
        <input
          className="first"
          aria-label="Tree name"
          placeholder={stemOf(draft.file)}
          value={textAt(json, "name")}
          onChange={(event) => setText("name", event.target.value)}
        />
      </Field>
      <Field name="Description" problems={problems("description")}>
        <textarea
          aria-label="Tree description"
          rows={5}
          value={textAt(json, "description")}
          onChange={(event) => setText("description", event.target.value)}
        />
      </Field>
      <Leftovers of={json} known={FILE_KEYS} problems={problems} onChange={change} />
      {isDirty(draft) && (
        <button type="button" className="quiet" onClick={() => workspace.revert()}>
          {draft.base.version ? "Revert to the saved file" : "Discard this new tree"}
        </button>
      )}
    </>
  );
}
