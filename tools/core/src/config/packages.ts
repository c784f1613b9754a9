import { resolve } from "node:path";
import { InputError } from "../input-error.js";
import { compact } from "../model/compact.js";
import type { Node } from "../sources/io/node.js";
import type { PackageConfig, PackageSettings } from "./config.js";
import schema from "./config.schema.json" with { type: "json" };
import { checkDistinct, checkKeys, filled, matching, optional, word, words } from "./fields.js";
import { faultOfPackageName, withoutScope } from "./package-names.js";
import { readSources } from "./sources.js";
import { readTarget } from "./target-names.js";

/** Reads the settings that the config and each of its packages have in common. */
export function readPackageSettings(node: Node, folder: string): PackageSettings {
  const { pattern } = schema.properties.kubernetes;
  return {
    kubernetes: optional(node.get("kubernetes"), (minor) =>
      matching(minor, pattern, 'a minor in quotes, such as "1.34"'),
    ),
    groups: optional(node.get("groups"), words),
    targets: optional(node.get("targets"), (targets) =>
      filled(targets).map((item) => readTarget(item, folder)),
    ),
    out: optional(node.get("out"), (out) => resolve(folder, word(out))),
    standalone: optional(node.get("standalone"), (flag) => flag.flag() ?? false),
    options: optional(node.get("options"), (options) =>
      Object.fromEntries(options.entries().map(([name, value]) => [name, value.string()])),
    ),
  };
}

export function readPackages(list: Node, folder: string): PackageConfig[] {
  const byFolder = new Map<string, string>();
  checkDistinct(list.items().map((entry) => entry.get("name")));
  return list.items().map((entry) => {
    checkKeys(entry, schema.definitions.package);
    const name = word(entry.get("name"));
    const fault = faultOfPackageName(name);
    if (fault) entry.get("name").fail(fault);
    const other = byFolder.get(withoutScope(name));
    if (other) {
      entry
        .get("name")
        .fail(`this and ${other} differ only in their scope, so they would share a folder`);
    }
    byFolder.set(withoutScope(name), name);
    const sources = readSources(filled(entry.get("sources")), folder);
    return compact({ name, sources, ...readPackageSettings(entry, folder) });
  });
}

/** The packages with the given names, which may leave the scope out. All of them by default. */
export function choosePackages(packages: PackageConfig[], names?: string[]): PackageConfig[] {
  if (!names) return packages;
  const isCalled = ({ name }: PackageConfig, given: string) =>
    given === name || given === withoutScope(name);
  for (const given of names.filter((name) => !packages.some((each) => isCalled(each, name)))) {
    const known = packages.map(({ name }) => name).join(", ") || "none";
    throw new InputError(`the config has no package ${given}; it has ${known}`);
  }
  return packages.filter((each) => names.some((name) => isCalled(each, name)));
}
