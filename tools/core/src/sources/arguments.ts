import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { isMinor } from "../model/versions.js";
import { isUrl } from "./io/address.js";
import { readBytes } from "./io/files.js";
import type { CatalogSource, HelmSource, KustomizeSource } from "./source.js";

/** `git:REF:PATH`, with or without `kustomize:` before it. */
export interface RevisionArgument {
  revision: string;
  built: boolean;
}

const CATALOG_ENTRY = /^([a-z][a-z0-9-]*)@([a-z-]*\d[\w.+-]*)$/;
const DOCUMENT_OR_ARCHIVE = /\.(ya?ml|json|t?gz)$/i;
const ARCHIVE = /\.(tgz|tar\.gz)$/i;

/** Whether git would take this for a URL, or for `user@host:path`, rather than for a path. */
export function isGitAddress(text: string): boolean {
  return /^[^/\\]{2,}:/.test(text);
}

/**
 * What an API argument stands for, if it is more than a minor, a URL or files to read as they are.
 * A file that exists is always that file, whatever its name looks like.
 */
export function parseArgument(
  text: string,
): RevisionArgument | HelmSource | KustomizeSource | CatalogSource | undefined {
  if (text === "-" || isMinor(text)) return undefined;
  if (existsSync(text))
    return ARCHIVE.test(text) || hasTemplates(text) ? { helm: text } : undefined;
  if (text.startsWith("oci://")) return chartIn(text);
  if (isUrl(text)) return ARCHIVE.test(text.replace(/[?#].*/s, "")) ? { helm: text } : undefined;
  const [, scheme, rest = ""] = /^(git|helm|kustomize):(.+)$/s.exec(text) ?? [];
  if (scheme === "git") return { revision: text, built: false };
  if (scheme === "helm") return chartIn(rest);
  if (scheme)
    return rest.startsWith("git:") ? { revision: rest, built: true } : { kustomize: rest };
  return catalogEntryIn(text);
}

/** An argument with its path made absolute, so that it means the same in any folder. */
export function resolveArgument(text: string, folder: string): string {
  if (isMinor(text) || isUrl(text)) return text;
  const path = resolve(folder, text);
  if (existsSync(path)) return path;
  if (catalogEntryIn(text)) return text;
  const [, prefix, rest = ""] =
    /^((?:kustomize:)?git:[^:]+:|helm:|kustomize:)(.*)$/s.exec(text) ?? [];
  if (!prefix) return path;
  return isUrl(rest) ? text : prefix + resolve(folder, rest);
}

export function catalogEntryIn(text: string): CatalogSource | undefined {
  const [, catalog, version] = CATALOG_ENTRY.exec(text) ?? [];
  return catalog && !DOCUMENT_OR_ARCHIVE.test(text) ? { catalog, version } : undefined;
}

/** A path, an archive's URL, `oci://HOST/CHART[@VERSION]` or `REPOSITORY/CHART[@VERSION]`. */
function chartIn(text: string): HelmSource {
  if (!isUrl(text) || ARCHIVE.test(text.replace(/[?#].*/s, ""))) return { helm: text };
  const [, repository, chart, version] = /^(.*)\/([^/@:]+)(?:[@:]([^/:]+))?$/s.exec(text) ?? [];
  if (!repository || repository.endsWith(":/")) return { helm: text };
  return text.startsWith("oci://")
    ? { helm: `${repository}/${chart}`, version }
    : { helm: repository, chart, version };
}

/** A chart whose files are all plain YAML can be read without helm. */
function hasTemplates(folder: string): boolean {
  const templates = join(folder, "templates");
  if (!existsSync(join(folder, "Chart.yaml")) || !existsSync(templates)) return false;
  return readdirSync(templates, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.ya?ml$/.test(name))
    .some((name) => Buffer.from(readBytes(join(templates, name))).includes("{{"));
}
