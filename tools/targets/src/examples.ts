import type { Edition, Json, Kind, PackagePlan } from "./kit/index.js";

/** A manifest, and the package in whose types it is to be written. */
export interface ExampleRequest extends Pick<PackagePlan, "name" | "version"> {
  edition: Edition;
  kind: Kind;
  manifest: Record<string, Json>;
}

/** Gives a program and its language's name, or nothing for an API that has no such package. */
export type ExampleWriter = (
  request: ExampleRequest,
) => { label: string; code: string } | undefined;

const LANGUAGES = {
  go: { label: "Go", load: () => import("./go/example.js") },
  python: { label: "Python", load: () => import("./python/example.js") },
};

/** What writes a manifest in a target's types, if its language is other than TypeScript. */
export async function exampleWriter(
  target: string,
  options: PackagePlan["options"],
): Promise<ExampleWriter | undefined> {
  if (!Object.hasOwn(LANGUAGES, target)) return undefined;
  const { label, load } = LANGUAGES[target as keyof typeof LANGUAGES];
  const { example } = await load();
  return ({ name, version, edition, kind, manifest }) => {
    // Examples need only the names that a plan settles.
    const plan = { name, version, options, apis: [edition] } as PackagePlan;
    const code = example(plan, edition, kind, manifest);
    return code ? { label, code } : undefined;
  };
}
