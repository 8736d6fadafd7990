import { expect, test } from "vitest";
import { demoCatalog, demoTree, openEditor, seeded } from "./harness";

const FIELD_KEYS = [
  ..."aunwtvjdg7-/?",
  "Backspace",
  "Delete",
  "Space",
  "Home",
  "Control+z",
  "Control+y",
  "Control+a",
  "Control+x",
  "Control+v",
  "Control+d",
  "Shift+ArrowUp",
  "Shift+ArrowLeft",
];
const TREE_KEYS = [
  "Delete",
  "u",
  "Control+d",
  "Control+x",
  "Control+c",
  "Control+v",
  "Control+z",
  "Control+y",
  "Space",
  "Shift+ArrowUp",
  "Shift+ArrowDown",
  "Shift+ArrowLeft",
  "Shift+ArrowRight",
];
const TYPES = ["Sequence", "Utility", "Random", "States", "Cooldown", "Patrol", "SetVar", "Check", "MoveTo"];

interface Node {
  type: string;
  children?: Node[];
}
const shapeOf = (node?: Node): string => `${node?.type}(${node?.children?.map(shapeOf).join() ?? ""})`;

test.each([["boss", 1]])(
  "after random edits of %s with seed %i, undoing all gives the first bytes",
  { timeout: 120_000 },
  async (name, seed) => {
    const first = demoTree(name).replaceAll("\n", "\r\n");
    const { page, button, press, save, read, parsed } = await openEditor({ "t.json": first }, "--catalog", demoCatalog);
    const { below } = seeded(seed);
    const one = (list: string[]) => list[below(list.length)] ?? "";
    const focusTree = () => page.locator(".surface").focus();
    const saved = async () => {
      await save();
      return shapeOf(parsed("t.json").root);
    };
    const inForm = async (selector: string) => {
      await button(one(["Node", "Node", "Node", "Variables"])).click();
      const all = page.locator(".inspector").locator(selector).filter({ visible: true });
      const count = await all.count();
      return count > 0 ? all.nth(below(count)) : undefined;
    };

    const shapes = new Set<string>();
    for (let turn = 0; turn < 20; turn++) {
      await focusTree();
      await press("/");
      const rows = page.getByRole("dialog").getByRole("button");
      const nodes = await rows.count();
      // The root is left alone, or most of the run would be spent on an empty tree.
      if (nodes > 1) await rows.nth(1 + below(nodes - 1)).click();
      else await press("Escape");
      await focusTree();
      await press(one(TREE_KEYS), one([..."awt"]));
      if (await page.getByRole("dialog").count()) {
        await page.keyboard.insertText(one(TYPES));
        await press("Enter", "Escape");
      }

      const shape = await saved();
      shapes.add(shape);
      await (await inForm(":is(.control button, button.quiet, .entry button):enabled"))?.click();
      if (await page.getByRole("dialog").count()) await button("Delete").last().click();
      const field = await inForm("input, textarea, .cm-content");
      await field?.focus();
      const keys = field ? Array.from({ length: 6 }, () => one(FIELD_KEYS)) : [];
      await press(...keys);
      expect(await saved(), `turn ${turn}: ${keys}`).toBe(shape);
    }
    expect(shapes.size).toBeGreaterThan(8);

    await focusTree();
    const last = read("t.json");
    for (const [name, key, text] of [
      ["Undo", "Control+z", first],
      ["Redo", "Control+y", last],
    ] as const) {
      let steps = 0;
      for (; await button(name).isEnabled(); steps++) await press(key);
      await save();
      expect(steps).toBeGreaterThan(20);
      expect(read("t.json")).toBe(text);
    }
  },
);
