// How the files of a document are tied together.
import type { Catalog } from "../model/catalog";
import { nameOf } from "../model/nodes";
import { baseOf, folderOf, reach, shortNameOf, stemOf, usedBy } from "../model/uses";
import { ABSENT, type Doc, isTest, jsonOf, TEST_SUFFIX } from "./doc";
import type { Draft } from "./document";

const byStem = (a: string, b: string) => (stemOf(a) < stemOf(b) ? -1 : 1);

export class Relations {
  constructor(
    readonly catalog: Catalog,
    readonly drafts: ReadonlyMap<string, Draft>,
  ) {}

  doc(file: string): Doc {
    return this.drafts.get(file)?.doc ?? ABSENT;
  }

  json = (file: string) => jsonOf(this.doc(file));
  isTest = (file: string) => !this.doc(file).absent && isTest(file, this.doc(file));
  isTree = (file: string) => !this.doc(file).absent && !this.isTest(file);

  get trees() {
    return [...this.drafts.keys()].filter(this.isTree).sort(byStem);
  }

  get tests() {
    return [...this.drafts.keys()].filter(this.isTest).sort(byStem);
  }

  /** Whether a file may hold a name. It spares reading most of a large folder. */
  mayMention(file: string, name: string) {
    const { text } = this.doc(file);
    return text.includes(JSON.stringify(name).slice(1, -1)) || text.includes("\\u");
  }

  uses = (file: string): readonly string[] => {
    const json = this.json(file);
    return json ? usedBy(this.catalog, file, json) : [];
  };

  users = (file: string) =>
    [...this.drafts.keys()]
      .filter((other) => other !== file && this.mayMention(other, shortNameOf(file)) && this.uses(other).includes(file))
      .sort(byStem);

  /** A file, the one that it is a kind of, and so on. The last has the nodes. */
  lineage = (file: string) => [file, ...reach(file, (kind) => [baseOf(kind, this.json(kind)) ?? []].flat())];

  /** The tree that a test is called after, as `thicket test` finds it. */
  treeOf(test: string) {
    const folder = folderOf(test);
    for (let name = test.slice(folder.length); name.includes("."); ) {
      name = name.slice(0, name.lastIndexOf("."));
      const tree = [folder, folderOf(folder.slice(0, -1))]
        .map((where) => `${where}${name}.json`)
        .find((file) => !file.endsWith(TEST_SUFFIX) && this.isTree(file));
      if (tree) return tree;
    }
    return undefined;
  }

  testsOf = (...trees: string[]) => this.tests.filter((test) => trees.includes(this.treeOf(test) ?? ""));

  /** The tests that run a tree's nodes: its own, and those of its callers and kinds. */
  testsReaching = (tree: string) => this.testsOf(tree, ...reach(tree, this.users));

  /** The file of the tree that a game knows by a name. */
  fileOf(name: string) {
    const named = (file: string) => (nameOf(this.json(file)) || shortNameOf(file)) === name;
    const likely = this.trees.filter((file) => shortNameOf(file) === name || this.mayMention(file, name));
    return likely.find((file) => file === `${name}.json` && named(file)) ?? likely.find(named);
  }

  /** A free name for a test of a tree, beside the tests that there are. */
  testName(tree: string, subject: string) {
    const near = this.tests.find((test) => folderOf(this.treeOf(test) ?? "/") === folderOf(tree));
    const stem = [folderOf(this.testsOf(tree)[0] ?? near ?? tree) + shortNameOf(tree), subject]
      .filter(Boolean)
      .join(".");
    let file = stem + TEST_SUFFIX;
    for (let n = 2; !this.doc(file).absent; n++) file = `${stem}${subject ? "-" : "."}${n}${TEST_SUFFIX}`;
    return file;
  }
}
