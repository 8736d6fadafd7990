// Dialogs that set two versions of a file side by side.
import { json } from "@codemirror/lang-json";
import { unifiedMergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { useEffect, useState } from "react";
import { messageOf } from "../api";
import { listEarlier, readEarlier } from "../files/disk";
import type { Doc } from "../files/doc";
import { draftOf } from "../files/document";
import type { EarlierVersion } from "../generated/files";
import { withPlainLineEnds } from "../model/source";
import { CodeEditor } from "../ui/CodeEditor";
import { TextField } from "../ui/TextField";
import { settlements, wordsFor } from "./Banners";
import { useEditing } from "./context";
import { Dialog } from "./Dialog";

const MAX_LISTED = 200;

function Difference({ from, to, names }: { from: Doc; to: Doc; names: [string, string] }) {
  const [original, text] = [withPlainLineEnds(from.text), withPlainLineEnds(to.text)];
  return (
    <section className="difference" aria-label="Difference">
      <p>
        <span className="lamp" data-tone="failure">
          {names[0]} {from.absent && "(no file)"}
        </span>
        <span className="lamp" data-tone="success">
          {names[1]} {to.absent && "(no file)"}
        </span>
      </p>
      <CodeEditor
        key={original + text}
        label="Both versions"
        className="source"
        text={text}
        marks={[]}
        onChange={() => {}}
        extensions={() => [
          json(),
          lineNumbers(),
          EditorState.readOnly.of(true),
          EditorView.lineWrapping,
          EditorView.theme({
            ".cm-deletedChunk.cm-deletedChunk": { background: "#f7727a22" },
            ".cm-collapsedLines.cm-collapsedLines": { "&::before, &::after": { content: "none" } },
            ".cm-changedLine.cm-changedLine": { background: "#4ad18422" },
          }),
          unifiedMergeView({ original, mergeControls: false, collapseUnchanged: { margin: 3 } }),
        ]}
      />
    </section>
  );
}

function Choices({ choices }: { choices: Record<string, () => unknown> }) {
  const { show, focusTree } = useEditing();
  return (
    <div className="buttons">
      {Object.entries({ Close: () => {}, ...choices }).map(([title, choose]) => (
        <button
          type="button"
          key={title}
          onClick={() => {
            show();
            choose();
            setTimeout(focusTree); // once the dialog has given the focus back
          }}
        >
          {title}
        </button>
      ))}
    </div>
  );
}

export function Conflict({ file }: { file: string }) {
  const editing = useEditing();
  const draft = draftOf(editing.state.document, file);
  return (
    <Dialog label="Conflict" className="versions">
      <h1>
        {file} {wordsFor(draft)[0]}
      </h1>
      <Difference from={draft.conflict ?? draft.base} to={draft.doc} names={["Only on disk", "Only in yours"]} />
      <Choices choices={draft.conflict ? settlements(editing, draft) : {}} />
    </Dialog>
  );
}

/** What saves have replaced or deleted. */
export function Earlier() {
  const { files, workspace } = useEditing();
  const [versions, setVersions] = useState<EarlierVersion[]>();
  const [query, setQuery] = useState("");
  const [chosen, setChosen] = useState<{ version: EarlierVersion; doc: Doc }>();
  const [failure, setFailure] = useState("");
  const fail = (error: unknown) => setFailure(messageOf(error));
  useEffect(() => void listEarlier().then(setVersions, (error) => setFailure(messageOf(error))), []);
  const found = versions?.filter(({ file }) => file.toLowerCase().includes(query.trim().toLowerCase())) ?? [];
  const together = versions?.filter(({ time }) => time === chosen?.version.time) ?? [];
  const restore = async (wanted: EarlierVersion[]) => {
    const docs = await Promise.all(wanted.map(async (version) => [version.file, await readEarlier(version)] as const));
    workspace.apply((plan) => {
      for (const [file, doc] of docs) plan.docs.set(file, doc);
      plan.shows = chosen?.version.file;
    });
  };
  const choices = {
    ...(together.length > 1 && {
      [`Bring back all ${together.length} files of that save`]: () =>
        restore(together).catch((error) => workspace.notify(messageOf(error), "error")),
    }),
    ...(chosen && { "Bring it back": () => workspace.replace(chosen.version.file, chosen.doc) }),
  };
  return (
    <Dialog label="Earlier versions" className="versions">
      <h1>Earlier versions</h1>
      <div className="earlier">
        <nav>
          <TextField label="Search files" placeholder="Search files" value={query} onType={setQuery} />
          <div className="scroll">
            {found.slice(0, MAX_LISTED).map((version) => (
              <button
                type="button"
                className="row"
                key={version.file + version.name}
                aria-current={version === chosen?.version}
                onClick={() => readEarlier(version).then((doc) => setChosen({ version, doc }), fail)}
              >
                <span className="lines">
                  <b>{version.file}</b>
                  <small>
                    until {new Date(version.time).toLocaleString()} {files.doc(version.file).absent && "· deleted"}
                  </small>
                </span>
              </button>
            ))}
          </div>
        </nav>
        {chosen && !failure ? (
          <Difference from={files.doc(chosen.version.file)} to={chosen.doc} names={["Only now", "Only then"]} />
        ) : (
          <p className="empty">
            {failure ||
              (versions?.length === 0
                ? "No save has replaced a file yet."
                : "What a save replaces or deletes is kept for 30 days.")}
          </p>
        )}
      </div>
      <Choices choices={choices} />
    </Dialog>
  );
}
