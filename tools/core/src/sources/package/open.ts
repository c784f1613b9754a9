// Reads the API that a generated models or Pulumi package carries, as text. None of its code runs.

import { existsSync, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { InputError } from "../../input-error.js";
import { filesInArchive } from "../io/archive.js";
import { onFile, readBytes } from "../io/files.js";
import { decodeText } from "../io/text.js";
import type { Observer } from "../observer.js";
import type { FetchedFiles, SourceFile } from "../opened.js";
import { inTemporaryFolder, runTool } from "../run-tool.js";
import { embeddedApi } from "../snapshot/embedded.js";
import { CARRIED_API, DAMAGED, NOTICE } from "./recognize.js";

/** By path in the package. */
type Modules = Map<string, Uint8Array>;

/** npm runs the scripts of a git or folder spec even when told not to, so only these are passed on. */
const REGISTRY_SPEC = /^npm:((?:@\w[\w.-]*\/)?\w[\w.-]*)(?:@([\w^~<>=*][\w.+^~<>=*| -]*))?$/;

const DATA_MODULE = /^dist\/(crds|(_?crds|_api)\/[^/]+)\.js$/;
const DATA_LIST = /^(?:exports\.|const )(?:crds|api) = \[\r?\n {2}(?!\.\.\.)(.*),\r?\n\];/ms;
const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const TEMPLATE = "`([^`\\\\]*(?:\\\\.[^`\\\\]*)*)`";
const TOKEN = new RegExp(
  String.raw`JSON\.parse\((?:(${STRING})|${TEMPLATE})\)|\[("__proto__")\](?=:)|${STRING}|([\w$]+):|(\d+)n\b`,
  "g",
);
const KIND_OF_CLASS = /\bkind(?::| =) \{ apiVersion: "([^"/]*)\/([^"]*)", kind: "([^"]*)"/g;

/** @param label a folder, a tarball, or `npm:NAME[@VERSION]` */
export function openPackage(label: string, observer: Observer): FetchedFiles {
  return {
    label,
    read: async () => documentsIn(await modulesOf(label, observer), label, observer),
  };
}

async function modulesOf(label: string, observer: Observer): Promise<Modules> {
  if (!existsSync(label)) return filesInArchive(await download(label, observer), label);
  if (!statSync(label).isDirectory()) return filesInArchive(readBytes(label), label);
  const dist = join(label, "dist");
  const names = onFile(dist, () => readdirSync(dist, { recursive: true, encoding: "utf8" }));
  return new Map(
    names
      .filter((name) => name.endsWith(".js") && statSync(join(dist, name)).isFile())
      .map((name) => [`dist/${name.replaceAll(sep, "/")}`, readBytes(join(dist, name))]),
  );
}

function download(label: string, observer: Observer): Promise<Uint8Array> {
  const [, name, version = "latest"] = REGISTRY_SPEC.exec(label) ?? [];
  if (!name || /\.(tgz|tar|tar\.gz)$/i.test(version)) {
    const cause = "npm: takes a package's name and version, as in npm:@acme/apis@1.2.0";
    throw new InputError(cause, { file: label });
  }
  observer.onProgress?.(`Downloading ${label}`);
  return inTemporaryFolder(async (folder) => {
    const flags = ["--ignore-scripts", "--loglevel=error", `--pack-destination=${folder}`];
    const failure = "cannot download the package";
    await runTool("npm", ["pack", `${name}@${version}`, ...flags], { label, failure });
    return readBytes(join(folder, readdirSync(folder)[0] ?? "package.tgz"));
  });
}

function documentsIn(modules: Modules, label: string, observer: Observer): SourceFile[] {
  const generated = [...modules]
    .filter(([path]) => path.endsWith(".js") && !path.startsWith("dist/_vendor/"))
    .filter(([, bytes]) => Buffer.from(bytes.subarray(0, NOTICE.length)).toString() === NOTICE)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, bytes]) => ({ path, text: decodeText(bytes, `${label}/${path}`) }));
  const lists = generated.flatMap(({ path, text }) => {
    const list = DATA_MODULE.test(path) && DATA_LIST.exec(text)?.[1];
    const name = `${label}/${path}`;
    return list ? { name, json: `[${asJson(list, name)}]` } : [];
  });
  const paths = generated.map(({ path }) => path);
  const minors = paths.flatMap((path) => /^dist\/v(1\.\d+)\.js$/.exec(path)?.[1] ?? []);
  const [minor] = minors;
  if (minor && minors.length === 1 && !paths.includes("dist/_api/built-in.js")) {
    const { types, ...rest } = embeddedApi(minor);
    const document = {
      format: CARRIED_API,
      formatVersion: 1,
      ...rest,
      types: Object.values(types),
    };
    lists.push({ name: `${label}/dist/v${minor}.js`, json: JSON.stringify(document) });
  }
  if (lists.length === 0) {
    const cause = whyNone(paths, minors);
    throw new InputError(`this package holds no API: ${cause}`, { file: label });
  }

  const defined = new Set(lists.flatMap(({ json }) => json.match(/(?<="kind": ?")\w+/g) ?? []));
  const missing = generated
    .filter(({ path }) => !DATA_MODULE.test(path) && !/\/(meta|v1\.\d+)\//.test(path))
    .flatMap(({ text }) => [...text.matchAll(KIND_OF_CLASS)])
    .map(([, group = "", version = "", kind = ""]) => ({ group, version, kind }))
    .filter(({ kind }) => !defined.has(kind) && !kind.endsWith("List"));
  for (const kind of missing)
    observer.onKindLeftOut?.({ ...kind, cause: `${label} has no CRD for it` });
  if (missing.length > 0) {
    const names = [...new Set(missing.map(({ kind, group }) => `${kind}.${group}`))];
    const shown = names.slice(0, 8).join(", ") + (names.length > 8 ? ", …" : "");
    observer.onWarning?.(
      `${label}: these kinds are left out, since it has no CRD for them: ${shown}`,
    );
  }
  return lists.map(({ name, json }) => ({ name, bytes: Buffer.from(json) }));
}

/** A document is written as a call of `JSON.parse`, or as a literal if it holds a bigint. */
function asJson(code: string, file: string): string {
  try {
    return code.replace(TOKEN, (token, quoted, template, computedKey, key, digits) => {
      if (quoted) return JSON.parse(quoted);
      if (template) return template.replace(/\\(.)/g, "$1");
      return key ? `"${key}":` : (computedKey ?? digits ?? token);
    });
  } catch {
    throw new InputError(DAMAGED, { file });
  }
}

function whyNone(paths: string[], minors: string[]): string {
  if (!paths.some((path) => /^dist\/(v1\.\d+\/)?(quantity|types)\.js$/.test(path)))
    return "it is no models or Pulumi package that kindsmith generated";
  if (minors.length > 0)
    return `it has the types of several Kubernetes minors; name one, such as ${minors.at(-1)}`;
  if (paths.some((path) => /^dist\/runtime\.js$/.test(path)))
    return "it is the base of a package for each group; name one of those";
  return "an earlier kindsmith generated it, without CRDs; name the snapshot or other source that it was generated from";
}
