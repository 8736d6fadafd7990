// Builds the programs that the browser tests run.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    scratch: string;
  }
}

export default function build(project: TestProject) {
  const scratch = mkdtempSync(join(tmpdir(), "thicket-editor-"));
  execFileSync("go", ["build", "-o", scratch, "./cmd/thicket", "./demo", "./examples/rooms"], {
    cwd: join(import.meta.dirname, "../../.."),
  });
  project.provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
