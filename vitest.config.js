import { join } from "node:path";
import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

const suite = (name, include, settings = {}) => ({
  test: {
    name,
    include,
    testTimeout: 5 * MINUTE,
    hookTimeout: 10 * MINUTE,
    env: { KINDSMITH_CACHE: join(import.meta.dirname, "node_modules/.cache/kindsmith") },
    // Built packages load as they do for users, and are not transformed.
    server: { deps: { external: [/\/dist\//, /\/\.scratch\//] } },
    ...settings,
  },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      suite("unit", [
        "{tools,packages}/*/test/**/*.test.ts",
        "tests/{consumer,golden}/**/*.test.ts",
      ]),
      suite("cluster", ["tests/cluster/**/*.test.ts"]),
      suite("corpus", ["tests/corpus/**/*.test.ts"]),
      suite("engine", ["tests/engine/**/*.test.ts"]),
      suite("install", ["tests/install/**/*.test.ts"]),
      suite("browser", ["tests/browser/**/*.test.ts"]),
    ],
  },
});
