import type { Reporter } from "./reporter.js";
import { text } from "./text.js";

/** All but the default are loaded on demand. */
export const REPORTERS = {
  text: async () => text,
  json: async () => (await import("./json.js")).json,
  junit: async () => (await import("./junit.js")).junit,
  github: async () => (await import("./github.js")).github,
  sarif: async () => (await import("./sarif.js")).sarif,
} satisfies Record<string, () => Promise<(against: string) => Reporter>>;

export type Format = keyof typeof REPORTERS;
