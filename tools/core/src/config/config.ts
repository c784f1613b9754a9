// The one description of kindsmith.config.json. It gives the reader, the types and the JSON Schema.
import { resolve } from "node:path";
import * as v from "valibot";
import {
  checked,
  distinct,
  type Fault,
  flag,
  listOf,
  mapOf,
  matching,
  oneOrMore,
  optional,
  pathIn,
  type Read,
  required,
  settings,
  text,
  word,
} from "./fields.js";
import { faultOfPackageName, withoutScope } from "./package-names.js";
import { policy } from "./policy.js";
import { site } from "./site.js";
import { groups, sourcesIn } from "./sources.js";
import { isTargetPath, TARGET_PATTERN } from "./target-names.js";
import { validate } from "./validate.js";

/** A `kindsmith.config.json`, with its paths made absolute. */
export interface Config extends Omit<Read<typeof configIn>, "$schema" | "version"> {
  /** The file that it was read from. */
  file: string;
}

/** An entry of `packages`: one API, which is versioned apart from the others. */
export interface PackageConfig extends Read<typeof packageIn> {}

const NAME = "The npm name. With several targets, all but models add -<target> to it.";

/** The settings that a package takes from the top of the file, unless it has its own. */
function inherited(folder: string) {
  const target = v.pipe(
    matching(
      TARGET_PATTERN,
      'a target such as "models", a path such as "./target.mjs", or a package',
    ),
    v.examples(["models", "pulumi", "json-schema", "python", "pydantic", "go", "rest"]),
    v.transform((name) => (isTargetPath(name) ? resolve(folder, name) : name)),
  );
  const options = v.pipe(
    mapOf(text, text),
    v.examples([
      { kubeconform: "true" },
      { "go-module": "example.com/apis" },
      { "python-package": "apis" },
    ]),
  );
  return {
    kubernetes: optional(
      "The embedded minor that CRDs take ObjectMeta from, and that validate checks against.",
      matching(/^1\.\d+$/, 'a minor in quotes, such as "1.34"'),
    ),
    targets: optional(
      "Built-in targets, or paths or packages of modules that export one. Only models by default.",
      oneOrMore<string>(target),
    ),
    standalone: optional("Whether the packages carry the runtime and ObjectMeta.", flag),
    options: optional<Record<string, string>>("Settings of targets, as with --option.", options),
  };
}

function packageIn(folder: string) {
  return settings("One API. It goes to <out>/<name without its scope>/<target>/.", {
    name: required(NAME, word),
    sources: sourcesIn(folder).oneOrMore,
    groups,
    out: optional("The folder for this package's targets.", pathIn(folder)),
    split: optional(
      'With "group", each API group gets a package of its own, named <name>-<group>.',
      v.literal("group"),
    ),
    ...inherited(folder),
  });
}

function faultOfNames(packages: PackageConfig[]): Fault | undefined {
  for (const [index, { name }] of packages.entries()) {
    const first = packages.find((other) => withoutScope(other.name) === withoutScope(name))?.name;
    const clash = `this and ${first} differ only in their scope, so they would share a folder`;
    const cause = faultOfPackageName(name) ?? (first !== name && clash);
    if (cause) return [[index, "name"], cause];
  }
  return distinct("name")(packages);
}

export function configIn(folder: string) {
  return settings("What kindsmith reads and writes. Paths are relative to this file.", {
    $schema: optional("Where an editor finds this schema.", v.unknown()),
    version: required("The version of this file's format.", v.literal(1)),
    packages: optional(
      "Packages that each have their own name, sources and version.",
      checked<PackageConfig[]>(listOf(packageIn(folder)), faultOfNames),
    ),
    sources: v.optional(required("The APIs of a single package.", sourcesIn(folder).any), []),
    name: optional(NAME, word),
    groups,
    out: optional("The folder that gets the packages.", pathIn(folder)),
    ...inherited(folder),
    repository: optional(
      "The address of the git repository that holds the packages, for each package.json.",
      matching(/^[a-z+]+:\/\/(git@)?[^\s@/]+\/\S+$/, "a URL with no user name or password"),
    ),
    ...policy,
    validate: v.optional(validate(folder)),
    site: v.optional(site(folder)),
  });
}
