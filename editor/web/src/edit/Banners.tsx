import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Draft } from "../files/document";
import type { Version } from "../generated/live";
import { fewOf, plural, refusalsOf } from "../words";
import { type Editing, useEditing } from "./context";

function Banner(props: { tone: "error" | "warning"; children: ReactNode; choices?: Record<string, () => unknown> }) {
  const { focusTree } = useEditing();
  return (
    <div className="banner" role="alert" data-tone={props.tone}>
      {props.tone === "error" ? <CircleAlert /> : <TriangleAlert />}
      <span>{props.children}</span>
      {Object.entries(props.choices ?? {}).map(([title, choose]) => (
        <button
          type="button"
          key={title}
          onClick={() => {
            focusTree();
            choose();
          }}
        >
          {title}
        </button>
      ))}
    </div>
  );
}

/** What happened to a file, what to call taking the disk's side, and what to call taking one's own. */
export function wordsFor({ conflict, doc }: Draft): [string, string, string] {
  const mine = doc.absent ? "Delete it anyway" : "Overwrite with mine";
  if (conflict?.absent) return ["was deleted or renamed on disk.", "Discard mine", "Save mine"];
  if (conflict?.unreadable)
    return [`was changed on disk, and cannot be read: ${conflict.unreadable}.`, "Discard mine", mine];
  return ["was changed on disk while you were editing it.", "Load theirs", mine];
}

/** The two ways to settle a conflict. Either can be undone. */
export function settlements({ workspace }: Editing, draft: Draft) {
  const [, theirs, mine] = wordsFor(draft);
  const overrule = () => {
    workspace.overrule(draft.file);
    if (![...workspace.state.document.drafts.values()].some(({ conflict }) => conflict)) void workspace.save();
  };
  return { [theirs]: () => workspace.revert(draft.file), [mine]: overrule };
}

/** What lasts until someone sees to it. */
export function Banners({ versions }: { versions: readonly Version[] }) {
  const editing = useEditing();
  const { draft, view, json, state, workspace, open, show } = editing;
  const conflicts = [...state.document.drafts.values()].filter(({ conflict }) => conflict);
  const first = conflicts.find(({ file }) => file === draft?.file) ?? conflicts[0];
  const [orphan, ...orphans] = state.orphans;
  const adopt = (drafts: Draft[]) => () => {
    workspace.adopt(drafts);
    workspace.set({ orphans });
    orphan?.forget();
  };
  return (
    <div className="banners">
      {state.offline && (
        <Banner tone="error">
          No connection: {state.offline.replace(/\.$/, "")}. Your edits are kept in this browser.
        </Banner>
      )}
      {state.unkept && (
        <Banner tone="warning">The browser has no room to keep your edits. Save before you close this tab.</Banner>
      )}
      {first && (
        <Banner
          tone="warning"
          choices={{ Compare: () => show({ kind: "conflict", file: first.file }), ...settlements(editing, first) }}
        >
          {first.file} {wordsFor(first)[0]}{" "}
          {conflicts.length > 1 && `After it, there is a conflict in ${plural(conflicts.length - 1, "more file")}.`}
        </Banner>
      )}
      {orphan && (
        <Banner tone="warning" choices={{ "Bring them back": adopt(orphan.drafts), "Discard them": adopt([]) }}>
          A tab that is closed left unsaved edits to {fewOf(orphan.drafts.map(({ file }) => file))}.
        </Banner>
      )}
      {view === "text" && !json && (
        <Banner tone="error">This text is not a JSON object. Mend it here, or in a text editor.</Banner>
      )}
      {refusalsOf(versions).map(({ file = "", text }) => (
        <Banner key={text} tone="error" choices={file === draft?.file ? {} : { Open: () => open(file) }}>
          {text}
        </Banner>
      ))}
    </div>
  );
}
