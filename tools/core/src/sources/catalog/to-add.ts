import type { Config } from "../../config/config.js";
import { packagesOf } from "../../config/packages.js";
import { tagged } from "../arguments.js";
import { projectsFor, projectsWith, type UsedKind } from "./catalog.js";

/** The projects that define the kinds, by name, but for those of which the config has a release. */
export function projectsToAdd(kinds: UsedKind[], config?: Config): [string, UsedKind[]][] {
  const sources = packagesOf(config ?? {}).flatMap((each) => each.sources);
  const present = [...sources, ...(config?.validate?.crds ?? [])]
    .map(tagged)
    .flatMap((source) => (source.form === "catalog" ? source.catalog : []));
  const open = kinds.filter((kind) => !projectsWith(kind).some((name) => present.includes(name)));
  return [...projectsFor(open)].sort(([a], [b]) => (a < b ? -1 : 1));
}
