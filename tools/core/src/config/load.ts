import { dirname, relative, resolve } from "node:path";
import { compact } from "../model/compact.js";
import { checkFormatVersion } from "../sources/io/format-version.js";
import { readJsonObject } from "../sources/io/json-file.js";
import { isProjectSource, type Source } from "../sources/source.js";
import type { Config } from "./config.js";
import schema from "./config.schema.json" with { type: "json" };
import { checkKeys, matching, optional, word } from "./fields.js";
import { nearestConfig } from "./find.js";
import { readPackageSettings, readPackages } from "./packages.js";
import { readAccepted, readLevels } from "./policy.js";
import { readSite } from "./site.js";
import { readSources } from "./sources.js";
import { readValidate } from "./validate.js";

/**
 * Reads the given config file, or else the nearest `kindsmith.config.json` at or above here.
 *
 * @throws {@link InputError} with the line and the cause, when the file is not a valid config
 */
export function loadConfig(path?: string): Config | undefined {
  const file = path ? resolve(path) : nearestConfig(process.cwd());
  if (!file) return undefined;
  const root = readJsonObject(path ?? relative(".", file));
  const folder = dirname(file);

  checkFormatVersion(root);
  checkKeys(root, schema);
  const sources = readSources(root.get("sources").items(), folder);
  const projectSources = sources.filter(isProjectSource);
  return compact<Config>({
    file,
    ...readPackageSettings(root, folder),
    standalone: root.get("standalone").flag(),
    name: optional(root.get("name"), word),
    sources: sources.filter((source): source is Source => !isProjectSource(source)),
    projectSources: projectSources.length > 0 ? projectSources : undefined,
    packages: optional(root.get("packages"), (node) => readPackages(node, folder)),
    repository: optional(root.get("repository"), (node) =>
      matching(node, schema.properties.repository.pattern, "a URL with no user name or password"),
    ),
    accept: optional(root.get("accept"), readAccepted),
    levels: optional(root.get("levels"), readLevels),
    site: optional(root.get("site"), (node) => readSite(node, folder)),
    validate: optional(root.get("validate"), (node) => readValidate(node, folder)),
  });
}
