import type { Project } from "../api";

export function DebugView({ project }: { project: Project }) {
  return <p className="empty">{project.folder}</p>;
}
