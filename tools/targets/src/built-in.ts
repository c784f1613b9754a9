import type { Target } from "./kit/target.js";

/** Every target by its name on the command line. Each loads only when it is asked for. */
export const TARGETS = {
  models: async () => (await import("./models/index.js")).target,
  pulumi: async () => (await import("./pulumi/index.js")).target,
  "json-schema": async () => (await import("./json-schema/index.js")).target,
  python: async () => (await import("./python/index.js")).target,
  pydantic: async () => (await import("./pydantic/index.js")).target,
  go: async () => (await import("./go/index.js")).target,
  rest: async () => (await import("./rest/index.js")).target,
} satisfies Record<string, () => Promise<Target>>;

export type TargetName = keyof typeof TARGETS;

export function isTargetName(name: string): name is TargetName {
  return Object.hasOwn(TARGETS, name);
}
