import { defineConfig } from "vitest/config";

const inBrowser = (name: string, files: string) => ({
  test: {
    name,
    include: [`tests/${files}.test.ts`],
    env: { THICKET_BROWSER: name },
    globalSetup: "tests/build.ts",
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000 } },
  },
});

export default defineConfig({
  // Relative addresses let a game mount the app under any prefix.
  base: "./",
  build: {
    outDir: "../internal/app/dist",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1200,
    license: { fileName: "licenses.txt" },
    rolldownOptions: {
      checks: { moduleLevelDirective: false },
      output: { entryFileNames: "app.js", assetFileNames: "app[extname]" },
    },
  },
  test: {
    projects: [
      { test: { name: "unit", include: ["src/**/*.test.ts"] } },
      inBrowser("chromium", "*"),
      inBrowser("firefox", "{keys,clipboard,drag,token,folder,testing}"),
    ],
  },
});
