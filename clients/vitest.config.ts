import { availableParallelism } from "node:os";

import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    globalSetup: "testing/setup.ts",
    // By default one core is left idle, which on two means one file at a time.
    maxWorkers: Math.min(availableParallelism(), 4),
    // Only there to end a hang, so they leave room for a slow machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
    // Or it would load a second copy of graphql.
    server: { deps: { inline: ["@graphql-inspector/core"] } },
  },
});
