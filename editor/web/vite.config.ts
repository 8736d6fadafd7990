import { defineConfig } from "vitest/config";

export default defineConfig({
  // Relative addresses let a game mount the app under any prefix.
  base: "./",
  build: {
    outDir: "../internal/app/dist",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licenses.txt" },
    rolldownOptions: {
      checks: { moduleLevelDirective: false },
      output: { entryFileNames: "app.js", assetFileNames: "app[extname]" },
    },
  },
  test: { testTimeout: 60_000, hookTimeout: 180_000, expect: { poll: { timeout: 15_000 } } },
});
