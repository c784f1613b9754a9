import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../input-error.js";
import { isMinor } from "../model/versions.js";
import { displayUrl, isUrl, splitUrl } from "./io/address.js";
import { readBytes } from "./io/files.js";
import { isPackageArchive, isPackageFolder } from "./package/recognize.js";
import type { CatalogSource, HelmSource, Source, TaggedSource } from "./source.js";

const CATALOG_ENTRY = /^([a-z][a-z0-9-]*)@([a-z-]*\d[\w.+-]*)$/;
const DOCUMENT_OR_ARCHIVE = /\.(ya?ml|json|t?gz)$/i;
const ARCHIVE = /\.(tgz|tar\.gz)$/i;

/** Whether git would take this for a URL, or for `user@host:path`, rather than for a path. */
export function isGitAddress(text: string): boolean {
  return /^[^/\\]{2,}:/.test(text);
}

export const UNKNOWN_FORM =
  'a source is a string, or an object with "cluster" or "releases", or with "git", "helm", "kustomize" or "catalog"';

/** A git source may have a `kustomize` too, so the order counts. */
const OBJECT_FORMS = ["git", "helm", "kustomize", "catalog", "cluster", "releases"] as const;

/** What a source stands for. A file that exists is always that file, whatever its name looks like. */
export function tagged(source: Source): TaggedSource {
  if (typeof source === "string") return taggedArgument(source);
  const form = OBJECT_FORMS.find((key) => key in source);
  if (form) return { form, ...source } as TaggedSource;
  throw new InputError(UNKNOWN_FORM);
}

function taggedArgument(text: string): TaggedSource {
  const files = { form: "files", text } as const;
  if (isMinor(text)) return { form: "minor", text };
  if (text === "-") return files;
  if (existsSync(text)) {
    const isPackage = ARCHIVE.test(text) ? isPackageArchive(text) : isPackageFolder(text);
    if (isPackage) return { form: "package", text };
    return ARCHIVE.test(text) || hasTemplates(text) ? tagged({ helm: text }) : files;
  }
  if (text.startsWith("npm:")) return { form: "package", text };
  if (text.startsWith("oci://") || (isUrl(text) && isArchive(text))) return tagged(chartIn(text));
  if (isUrl(text)) return { form: "url", text };
  const [, scheme, rest = ""] = /^(git|helm|kustomize):(.+)$/s.exec(text) ?? [];
  if (scheme === "git") return { form: "revision", revision: text, built: false };
  if (scheme === "helm") return tagged(chartIn(rest));
  if (scheme && rest.startsWith("git:")) return { form: "revision", revision: rest, built: true };
  const source = scheme ? { kustomize: rest } : catalogEntryIn(text);
  return source ? tagged(source) : files;
}

function isArchive(url: string): boolean {
  return ARCHIVE.test(displayUrl(url));
}

/** An argument with its path made absolute, so that it means the same in any folder. */
export function resolveArgument(text: string, folder: string): string {
  if (isMinor(text) || isUrl(text)) return text;
  const path = resolve(folder, text);
  if (existsSync(path)) return path;
  if (catalogEntryIn(text) || text.startsWith("npm:")) return text;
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
  if (!isUrl(text) || isArchive(text)) return { helm: text };
  const { credentials, plain, query } = splitUrl(text);
  const [, repository, chart, version] = /^(.*)\/([^/@:]+)(?:[@:]([^/:]+))?$/s.exec(plain) ?? [];
  if (!repository || repository.endsWith(":/")) return { helm: text };
  const whole = (address: string) => address.replace("//", () => `//${credentials}`) + query;
  return text.startsWith("oci://")
    ? { helm: whole(`${repository}/${chart}`), version }
    : { helm: whole(repository), chart, version };
}

/** A chart whose files are all plain YAML can be read without helm. */
function hasTemplates(folder: string): boolean {
  const templates = join(folder, "templates");
  if (!existsSync(join(folder, "Chart.yaml")) || !existsSync(templates)) return false;
  return readdirSync(templates, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.ya?ml$/.test(name))
    .some((name) => Buffer.from(readBytes(join(templates, name))).includes("{{"));
}
