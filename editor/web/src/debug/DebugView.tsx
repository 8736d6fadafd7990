import { TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { messageOf } from "../api";
import type { Version } from "../generated/live";
import type { CatalogFile } from "../model/catalog";
import "./debug.css";
import "./dock.css";
import { type Stretch, Unreplayable } from "../files/newTests";
import { GameView } from "./GameView";
import type { Selection } from "./LiveTree";
import type { Link } from "./link";
import { Notice } from "./Notices";
import { Replay } from "./Replay";
import { type Recording, readRecording } from "./recording";
import { type Sight, stretchOf } from "./sight";
import { OpenTimeline, type View } from "./Toolbar";
import { fullLabelOf } from "./words";
import "./views.css";

/** What a game's view and a file's have in common. */
export interface Viewing extends Selection {
  catalog: CatalogFile;
  view?: View;
  onView(view?: View): void;
  onOpen(file: File): void;
  onShow(title: string, recording: Recording): void;
  onTest(sight: Sight): void;
  /** Why a file could not be opened, or a test made. */
  notice: ReactNode;
}

interface Props {
  catalog: CatalogFile;
  active: boolean;
  link?: Link;
  versions: readonly Version[];
  onTest(stretch: Stretch): Promise<void>;
}

/** Shows a timeline from a file if one is open, and otherwise the game. It keeps its place while it is not active. */
export function DebugView({ catalog, active, link, versions, onTest: makeTest }: Props) {
  const [view, onView] = useState<View>();
  const [selected, onSelect] = useState<string>();
  const [opened, setOpened] = useState<{ title: string; recording: Recording }>();
  const [failure, setFailure] = useState("");
  if (!active) return null;

  const show = (next: typeof opened) => {
    setOpened(next);
    setFailure("");
    onSelect(undefined);
  };
  const onShow = (title: string, recording: Recording) => show({ title, recording });
  const onTest = (sight: Sight) => {
    setFailure("");
    makeTest(stretchOf(sight)).catch((error) => {
      const node = error instanceof Unreplayable ? sight.shape?.nodes[error.node] : undefined;
      if (node) onSelect(node.key);
      setFailure(
        node
          ? `This cannot be replayed from leaves' results: ${fullLabelOf(node)} ${error.message}.`
          : `No test was made: ${messageOf(error)}.`,
      );
    });
  };
  const onOpen = (file: File) =>
    readRecording(file).then(
      (recording) => onShow(file.name, recording),
      (error) => setFailure(`Cannot open ${file.name}: ${messageOf(error)}.`),
    );
  const notice = failure && (
    <Notice tone="failure" onDismiss={() => setFailure("")}>
      <TriangleAlert /> {failure}
    </Notice>
  );
  const viewing = { catalog, view, onView, selected, onSelect, onOpen, onShow, onTest, notice };
  if (opened) return <Replay {...viewing} {...opened} onClose={() => show(undefined)} />;
  if (link) return <GameView {...viewing} link={link} versions={versions} />;
  return (
    <div className="empty debug-blank">
      <p>No game is attached. A timeline that was saved from one can be looked at here.</p>
      <OpenTimeline onOpen={onOpen}>Open a timeline</OpenTimeline>
      {notice}
    </div>
  );
}
