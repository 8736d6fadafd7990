import type { ReactNode } from "react";
import { TypeIcon } from "../canvas/TypeIcon";
import type { CatalogFile } from "../model/catalog";
import type { ShapeNode } from "./protocol";
import { labelOf } from "./words";

export function NodeDetails({
  node,
  catalog,
  children,
}: {
  node: ShapeNode;
  catalog: CatalogFile;
  children?: ReactNode;
}) {
  const description = catalog.nodes.find(({ type }) => type === node.type)?.description;
  return (
    <section aria-label="Node">
      <header className="debug-title" title={node.path}>
        <TypeIcon type={node.type} category={node.category} />
        <span>
          <b>{labelOf(node)}</b>
          <small>{node.name ? node.type : node.category}</small>
        </span>
      </header>
      {node.summary && <code title={node.params}>{node.summary}</code>}
      {description && <p className="muted">{description}</p>}
      {children}
    </section>
  );
}
