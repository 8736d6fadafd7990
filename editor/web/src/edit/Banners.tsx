import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { isAbsent, type Stored } from "../files/disk";
import { isDirty } from "../files/draft";
import type { Version } from "../generated/live";
import { refusalOf } from "../words";
import { useEditing } from "./context";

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
function wordsFor(conflict: Stored, dirty: boolean): [string, string, string] {
  if (isAbsent(conflict)) return ["was deleted or renamed on disk.", dirty ? "Discard mine" : "Close", "Save mine"];
  if (conflict.unreadable)
    return [`was changed on disk, and cannot be read: ${conflict.unreadable}.`, "Discard mine", "Overwrite with mine"];
  return ["was changed on disk while you were editing it.", "Load theirs", "Overwrite with mine"];
}

/** What lasts until someone sees to it. */
export function Banners({ versions }: { versions: readonly Version[] }) {
  const { draft, json, state, workspace, open } = useEditing();
  const [news, theirs = "", mine = ""] = draft?.conflict ? wordsFor(draft.conflict, isDirty(draft)) : [];
  const refused = versions.filter((version) => version.refusal);
  const elsewhere = [...state.drafts.values()].filter((other) => other.conflict && other !== draft);
  return (
    <div className="banners">
      {state.offline && (
        <Banner tone="error">
          No connection: {state.offline.replace(/\.$/, "")}. Your edits are kept in this browser.
        </Banner>
      )}
      {state.unkept && (
        <Banner tone="warning">
          The browser has no room to keep your edits to {state.unkept}. Save before you close this tab.
        </Banner>
      )}
      {news && (
        <Banner tone="warning" choices={{ [theirs]: () => workspace.revert(), [mine]: () => workspace.save(true) }}>
          {draft?.file} {news}
        </Banner>
      )}
      {elsewhere.map(({ file, conflict }) => (
        <Banner key={file} tone="warning" choices={{ Open: () => open(file) }}>
          {file} {conflict && wordsFor(conflict, true)[0]}
        </Banner>
      ))}
      {state.discarded && (
        <Banner
          tone="warning"
          choices={{
            "Bring it back": () => workspace.reopen(),
            Dismiss: () => workspace.set({ discarded: undefined }),
          }}
        >
          Your {state.discarded.file} is gone.
        </Banner>
      )}
      {draft && !json && !draft.base.unreadable && (
        <Banner tone="error">This text cannot be read as a tree. Mend it here, or in a text editor.</Banner>
      )}
      {refused.map((version) => (
        <Banner
          key={version.tree}
          tone="error"
          choices={version.file === draft?.file ? {} : { Open: () => open(version.file) }}
        >
          {refusalOf(version)}
        </Banner>
      ))}
    </div>
  );
}
