import type { Project } from "../api";

export function EditView({ project }: { project: Project; active: boolean }) {
  return <p className="empty">{project.folder}</p>;
}
