import { InputError } from "@kindsmith/core/input-error";
import type { Json } from "@kindsmith/core/model/api";
import type { ExitStatus } from "@kindsmith/core/run-program";
import { STANDARD_INPUT } from "@kindsmith/core/sources/io/files";
import type { Node } from "@kindsmith/core/sources/io/node";
import { decodeText } from "@kindsmith/core/sources/io/text";
import { checkEmbedded } from "@kindsmith/core/sources/snapshot/embedded";
import { checkFiles } from "@kindsmith/manifests/check-files";
import { documentsOf, type ManifestFile } from "@kindsmith/manifests/files";
import { objectsIn } from "@kindsmith/manifests/objects";
import { openManifests } from "@kindsmith/manifests/open";
import { lineOf, oneLine, summaryLine } from "@kindsmith/manifests/reporters/reporter";
import { isLocalConfig } from "@kindsmith/manifests/repository/tool-files";
import { emptySummary } from "@kindsmith/manifests/result";
import { type Target as Judged, loadTargets as loadApis } from "@kindsmith/manifests/targets";
import { formatPath } from "@kindsmith/runtime/internal";
import type { ExampleObject } from "../kit/example.js";
import { loadTargets } from "../load.js";
import { unknownOptionWarnings } from "../options.js";
import { type HomeOptions, Homes } from "./homes.js";
import { lostNulls } from "./lost-nulls.js";
import { commentsOf, programOf } from "./program.js";

/** The columns after which a list or an object goes on several lines. */
const WIDTH = 88;

export interface Conversion {
  /** What `validate` says, and then where the program differs from the manifests. */
  findings: string;
  /** Empty unless all of the objects are valid. */
  program: string;
  status: ExitStatus;
}

interface Found {
  node: Node;
  object: ExampleObject;
}

/** Checks the manifests at some paths, and writes them as one program. */
export async function convertFiles(
  paths: string[],
  options: HomeOptions & { target: string; kubernetes: string; crds: string[] },
): Promise<Conversion> {
  const [target] = await loadTargets([options.target], options.config?.file);
  const write = target?.example;
  if (!write) {
    const choices = "models, pulumi, go, python or pydantic";
    throw new InputError(`the target ${target?.name} writes no programs; choose ${choices}`);
  }
  const { kubernetes } = options;
  checkEmbedded(kubernetes);
  for (const warning of await unknownOptionWarnings([target], options.options)) {
    options.onWarning?.(warning);
  }
  const sources = { ...options, apis: [kubernetes], clusters: [], defaultMinor: () => kubernetes };
  const [judged] = (await loadApis(sources)) as [Judged];
  const files = await open(paths);
  const homes = new Homes(target, judged, files, options);
  const { checked, findings, status } = await check(files, judged, options);
  if (status !== 0) return { findings, status, program: "" };

  const found: Found[] = [];
  for (const file of checked) for await (const each of objectsOf(file, homes)) found.push(each);
  if (found.length === 0) throw new InputError("the input has no object to convert");
  const objects = found.map(({ object }) => object);
  const example = programOf(write, objects, WIDTH, true);
  if (example) {
    const warnings = found.flatMap((each) => warningsOf(each, target.whyNoNull)).join("");
    return { findings: findings + warnings, status, program: `${example.code}\n` };
  }
  const { node, object } =
    found.find(({ object }) => !programOf(write, [object], WIDTH)) ?? (found[0] as Found);
  const reason = target.whyNoExample?.(object) ?? `the target ${target.name} has no type for it`;
  return node.fail(`this ${object.kind.kind} cannot be converted: ${reason}`);
}

/** A line for each null that the program does not send. */
function warningsOf({ node, object }: Found, whyNoNull: string | undefined): string[] {
  return lostNulls(object, whyNoNull).map(({ path, message }) => {
    const { line = 1, column = 1 } = node.origin.locate?.([...node.path, ...path]) ?? {};
    const place = `${node.origin.file}:${line}:${column}`;
    return `${oneLine(`${place}: warning: ${formatPath(path)}: ${message}`)}\n`;
  });
}

/** The files in the order of their paths. A program holds Flux's variables as they are written. */
async function open(paths: string[]): Promise<ManifestFile[]> {
  const places = new Map(paths.map((path, at) => [path === "-" ? STANDARD_INPUT : path, at]));
  const placeOf = ({ file, foundIn }: ManifestFile) => places.get(foundIn ?? file) ?? 0;
  const files = (await openManifests(paths)).map((file) => ({ ...file, variables: undefined }));
  return files.sort((a, b) => placeOf(a) - placeOf(b));
}

async function check(files: ManifestFile[], judged: Judged, settings: HomeOptions) {
  const summary = emptySummary(judged.kubernetes);
  const options = { ...settings, skipKinds: [], ignoreUnknownKinds: false };
  const names = new Set<string>();
  let findings = "";
  // Only a warning for validate, but the program would lack what the file seems to hold.
  let dropsText = false;
  let namesMinor = false;
  for await (const { file, results } of checkFiles(files, [judged], summary, options)) {
    names.add(file);
    for (const result of results) {
      for (const problem of result.problems) {
        dropsText ||= problem.code === "ignored-text";
        namesMinor ||=
          problem.severity === "error" && /\bin (Kubernetes )?1\.\d+/.test(problem.message);
        // A program cannot do without the type of an object.
        findings += lineOf(result, problem).replace(", or pass --ignore-unknown-kinds", "");
      }
    }
  }
  const { unreadable, errors, unknownKind, skipped } = summary;
  const status: ExitStatus = unreadable > 0 ? 2 : errors + unknownKind > 0 || dropsText ? 1 : 0;
  if (status === 0 && skipped?.encryptedValues) {
    throw new InputError(
      "some values of the manifests are encrypted; decrypt them with sops first",
    );
  }
  if (status !== 0 || skipped) findings += summaryLine(summary, judged.title);
  if (namesMinor) findings += "To write the program for another minor, give --kubernetes MINOR.\n";
  return { checked: files.filter(({ file }) => names.has(file)), findings, status };
}

/** The objects of a file that passed its check. Those of no known kind are other tools' settings. */
async function* objectsOf(file: ManifestFile, homes: Homes): AsyncIterable<Found> {
  const all = documentsOf(file).flatMap(({ node }) => [...objectsIn(node)]);
  const comments = commentsOf(
    decodeText(file.read(), file.file),
    all.map(({ node: { value, origin }, at }) => ({
      value,
      locate: (path) => origin.locate?.([...at, ...path]),
    })),
  );
  for (const [index, { node, apiVersion, kind }] of all.entries()) {
    const home = !(file.foundIn && isLocalConfig(node.value)) && (await homes.of(apiVersion, kind));
    // kubectl prints keys in alphabetical order, but a person starts with these.
    const written = node.value as Record<string, Json>;
    const { metadata } = written;
    const manifest = { apiVersion, kind, ...(metadata ? { metadata } : {}), ...written };
    if (home) yield { node, object: { ...home, manifest, comments: comments[index] } };
  }
}
