import { CircleHelp, Download, FolderOpen, Map as MapIcon, Network, Users } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { type Recording, writeRecording } from "./recording";

const icons = { Tree: Network, Why: CircleHelp, Map: MapIcon, Population: Users };
export type View = keyof typeof icons;

export function OpenTimeline({ onOpen, children }: { onOpen(file: File): void; children?: ReactNode }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        className={children ? "primary" : "icon"}
        title="Open a timeline"
        onClick={() => input.current?.click()}
      >
        <FolderOpen /> {children}
      </button>
      <input
        ref={input}
        hidden
        type="file"
        onChange={({ target }) => {
          if (target.files?.[0]) onOpen(target.files[0]);
          target.value = "";
        }}
      />
    </>
  );
}

export function SaveTimeline({ recording }: { recording?: Recording }) {
  const save = (file: File) => {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
    link.click();
    URL.revokeObjectURL(link.href);
  };
  return (
    <button
      type="button"
      className="icon"
      title="Save the timeline"
      disabled={!recording}
      onClick={() => recording && save(writeRecording(recording))}
    >
      <Download />
    </button>
  );
}

export function Toolbar(props: { views: View[]; view: View; onView(view: View): void; children: ReactNode }) {
  return (
    <div className="debug-toolbar">
      <nav className="segmented">
        {props.views.map((view) => {
          const Icon = icons[view];
          return (
            <button key={view} type="button" aria-pressed={view === props.view} onClick={() => props.onView(view)}>
              <Icon /> {view}
            </button>
          );
        })}
      </nav>
      {props.children}
    </div>
  );
}
