import { CircleCheck, CircleX, FlaskConical, History, Network, Plus, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { TypeIcon } from "../canvas/TypeIcon";
import { draftOf, isDirty, unsaved } from "../files/document";
import { type NodeType, search } from "../model/catalog";
import { newNode } from "../model/nodes";
import { shortNameOf, stemOf } from "../model/uses";
import { TextField } from "../ui/TextField";
import { add } from "./actions";
import { commands } from "./commands";
import { useEditing } from "./context";
import { dragNode } from "./dragging";
import { CommandButton } from "./Toolbar";

const reveal = (row: HTMLElement | null) => void row?.scrollIntoView({ block: "nearest" });

const GROUPS = { composite: "Composites", decorator: "Decorators", condition: "Conditions", action: "Actions" };

export function Sidebar() {
  const { state, files, view } = useEditing();
  const { current = "" } = state;
  const tests = Map.groupBy(files.tests, (test) => files.treeOf(test));
  const unfolded = files.isTest(current) ? files.treeOf(current) : current;
  const deleted = unsaved(state.document).filter(({ doc }) => doc.absent);
  return (
    <aside className="sidebar" data-view={view}>
      <h2>
        Trees
        <span>
          <CommandButton command={commands.earlier} icon={History} />
          <CommandButton command={commands.test} icon={FlaskConical} />
          <CommandButton command={commands.create} icon={Plus} />
        </span>
      </h2>
      <nav className="trees" aria-label="Trees">
        {files.trees.map((tree) => (
          <div key={tree}>
            <FileRow file={tree} title={stemOf(tree)} tests={tests.get(tree)} />
            {tree === unfolded &&
              tests.get(tree)?.map((test) => <FileRow key={test} file={test} title={subjectOf(test, tree)} />)}
          </div>
        ))}
        {[...(tests.get(undefined) ?? []), ...deleted.map(({ file }) => file)].map((file) => (
          <FileRow key={file} file={file} title={stemOf(file)} />
        ))}
      </nav>
      {view !== "test" && <Palette />}
    </aside>
  );
}

const subjectOf = (test: string, tree: string) =>
  shortNameOf(test)
    .slice(shortNameOf(tree).length + 1)
    .replace(/\.test$/, "");

function FileRow({ file, title, tests = [] }: { file: string; title: string; tests?: string[] }) {
  const { state, files, open } = useEditing();
  const draft = draftOf(state.document, file);
  const [failure, isTest] = [state.report?.failing.get(file), files.isTest(file)];
  const failed = tests.filter((test) => state.report?.failing.has(test)).length;
  let icon = <Network />;
  if (draft.conflict) icon = <TriangleAlert aria-label="Changed on disk" data-tone="warning" />;
  else if (failure) icon = <CircleX aria-label={isTest ? "Fails" : "Does not load"} data-tone="error" />;
  else if (isTest) icon = <CircleCheck aria-label="Passes" data-tone="success" />;
  return (
    <button
      type="button"
      className={isTest ? "row test" : "row"}
      aria-current={file === state.current}
      title={[file, draft.doc.absent && "It is deleted when you save.", failure].filter(Boolean).join("\n")}
      ref={file === state.current ? reveal : undefined}
      onClick={() => open(file)}
    >
      {icon}
      {draft.doc.absent ? <s className="clip">{title}</s> : <span className="clip">{title}</span>}
      {tests.length > 0 && (
        <small data-tone={failed ? "error" : undefined} title="Tests that pass">
          {tests.length - failed}/{tests.length}
        </small>
      )}
      {isDirty(draft) && <i className="dot" title="Unsaved" />}
    </button>
  );
}

function Palette() {
  const editing = useEditing();
  const [query, setQuery] = useState("");
  const found = search(editing.catalog.values(), query).filter((type) => type.category !== "score");
  const groups: [string, NodeType[]][] = query
    ? [[found.length > 0 ? "Matches" : "No type matches", found]]
    : Object.entries(GROUPS).map(([category, title]) => [title, found.filter((type) => type.category === category)]);
  const choose = (type?: NodeType) => {
    if (type && editing.view === "tree") add(editing, newNode(type.type));
    editing.focusTree();
  };
  return (
    <section className="palette" aria-label="Palette">
      <TextField
        label="Search node types"
        type="search"
        placeholder="Search node types"
        value={query}
        onType={setQuery}
        onChord={(chord) => chord === "Enter" && query.trim() && choose(found[0])}
      />
      <div className="scroll">
        {groups.map(([title, types]) => (
          <div key={title}>
            <h2>{title}</h2>
            {types.map((type) => (
              <button
                type="button"
                className="row"
                key={type.type}
                title={type.description}
                aria-label={type.type}
                disabled={editing.view !== "tree"}
                onClick={() => choose(type)}
                onPointerDown={(event) => dragNode(editing, event, newNode(type.type))}
              >
                <TypeIcon type={type.type} category={type.category} />
                <span className="lines">
                  <b>{type.type}</b>
                  <small>{type.description}</small>
                </span>
              </button>
            ))}
          </div>
        ))}
      </div>
    </section>
  );
}
