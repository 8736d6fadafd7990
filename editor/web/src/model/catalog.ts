export type Category = "composite" | "decorator" | "condition" | "action" | "score";

export interface Param {
  name: string;
  /** Absent if it is that of the variable which the node names. */
  type?: string;
  form: "param" | "literal" | "variable" | "score" | "group";
  /** The fields of a group. */
  params?: Param[];
  list?: boolean;
  perChild?: boolean;
  required?: boolean;
  default?: unknown;
  min?: unknown;
  max?: unknown;
  enum?: string[];
  description?: string;
}

export interface NodeType {
  type: string;
  category: Category;
  description?: string;
  /** A line for a card, with {param} for each value. */
  summary?: string;
  /** It runs another tree, and has a tree and its variables in place of params. */
  calls?: boolean;
  /** It runs in a test as it does in a game, with no script. */
  builtIn?: boolean;
  maxChildren?: number;
  /** The components that an agent must have to run it. */
  needs?: string[];
  params?: Param[];
  variables?: Record<string, unknown>;
}

/** Each name's type, or its own fields. */
export interface Fields {
  [name: string]: string | Fields;
}

/** What Catalog.File writes. */
export interface CatalogFile {
  types: Record<string, unknown>;
  /** What expressions may read. */
  components?: Fields;
  nodes: NodeType[];
}

/** Node types by name. */
export type Catalog = ReadonlyMap<string, NodeType>;

export const indexCatalog = (file: CatalogFile): Catalog => new Map(file.nodes.map((node) => [node.type, node]));

/** The types that match a search: names that begin with it, then names that hold it, then descriptions. */
export function search(types: Iterable<NodeType>, query: string): NodeType[] {
  const text = query.trim().toLowerCase();
  const rank = ({ type, description = "" }: NodeType) => {
    const name = type.toLowerCase();
    const described = text.split(/\s+/).every((word) => `${name} ${description.toLowerCase()}`.includes(word));
    return [name === text, name.startsWith(text), name.includes(text), described].indexOf(true);
  };
  return [...types].filter((type) => rank(type) >= 0).sort((a, b) => rank(a) - rank(b));
}
