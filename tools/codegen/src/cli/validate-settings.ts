import { dirname, relative } from "node:path";
import type { Config } from "@kindsmith/core/config/config";
import { nearestConfig } from "@kindsmith/core/config/find";
import { InputError } from "@kindsmith/core/input-error";
import { newestMinor } from "@kindsmith/core/sources/snapshot/embedded";
import type { Exclusion } from "@kindsmith/manifests/exclude";
import { type Format, REPORTERS } from "@kindsmith/manifests/reporters/index";
import { CLUSTER_OPTIONS, clustersIn } from "./cluster-options.js";
import { choiceOf, minorIn, parseArguments } from "./command.js";

const LIST = { type: "string", multiple: true, default: [] as string[] } as const;

export type Settings = Awaited<ReturnType<typeof validateSettings>>;

/** What `validate` is to do: its arguments, with the config's `validate` section behind them. */
export async function validateSettings(args: string[]) {
  const { values, positionals } = parseArguments("validate", args, {
    ...CLUSTER_OPTIONS,
    kubernetes: LIST,
    crd: LIST,
    against: LIST,
    var: LIST,
    exclude: LIST,
    "exclude-ignored": { type: "boolean" },
    "skip-kind": LIST,
    render: { type: "boolean" },
    "no-render": { type: "boolean" },
    "ignore-unknown-kinds": { type: "boolean" },
    "fail-on": { type: "string" },
    format: { type: "string", default: "text" },
    config: { type: "string" },
  });
  const format = choiceOf("format", values.format, Object.keys(REPORTERS) as Format[]);
  // An empty value is most often a shell variable that was not set.
  for (const name of ["kubernetes", "against", "exclude", "config"] as const) {
    if ([values[name]].flat().includes("")) throw new InputError(`--${name} is empty`);
  }
  const config = await configFor(values.config);
  const stored = config?.validate;
  const paths =
    positionals.length > 0
      ? positionals
      : (stored?.paths ?? []).map((path) => relative("", path) || ".");
  checkInputs(paths, values);

  const variables = [...Object.entries(stored?.variables ?? {}), ...values.var.map(variableIn)];
  // A config is kept for long, and need not list the variables that come from elsewhere.
  const others = stored?.variables ? ("unlisted" as const) : ("none" as const);
  const exclusions = [
    { globs: values.exclude, folder: process.cwd() },
    { globs: stored?.exclude ?? [], folder: dirname(config?.file ?? "") },
  ].filter(({ globs }) => globs.length > 0);
  return {
    config,
    paths,
    format,
    apis: values.kubernetes.map(apiArgument),
    // An older minor would refuse the fields that came after it.
    defaultMinor: () => config?.kubernetes ?? newestMinor(),
    clusters: clustersIn(values),
    crds: values.crd,
    against: values.against,
    /** Undefined to build what needs no network. */
    render: values["no-render"] ? false : (values.render ?? stored?.render),
    isExcluded: await excluderOf(exclusions, values["exclude-ignored"] ? paths : []),
    skipKinds: [
      ...(stored?.skipKinds ?? []),
      ...values["skip-kind"].flatMap((list) => list.split(",")),
    ].filter(Boolean),
    variables:
      stored?.variables || variables.length > 0
        ? { values: new Map(variables), others }
        : undefined,
    ignoreUnknownKinds: values["ignore-unknown-kinds"] ?? stored?.ignoreUnknownKinds ?? false,
    failOn: choiceOf("fail-on", values["fail-on"] ?? stored?.failOn ?? "error", [
      "error",
      "warning",
    ]),
  };
}

async function excluderOf(exclusions: Exclusion[], ignoredIn: string[]) {
  if (exclusions.length + ignoredIn.length === 0) return undefined;
  const { excluder, ignoredByGit } = await import("@kindsmith/manifests/exclude");
  const [isMatched, isIgnored] = [excluder(exclusions), await ignoredByGit(ignoredIn)];
  return (file: string) => isMatched(file) || isIgnored(file);
}

async function configFor(path: string | undefined): Promise<Config | undefined> {
  if (path === undefined && !nearestConfig(process.cwd())) return undefined;
  return (await import("@kindsmith/core/config/load")).loadConfig(path);
}

function checkInputs(paths: string[], values: Record<"kubernetes" | "crd" | "against", string[]>) {
  if (paths.length === 0) {
    throw new InputError(
      'name a file, a folder, or - for standard input, or give the config a "validate" section; see kindsmith validate --help',
    );
  }
  const { crd, kubernetes, against } = values;
  const inputs = { PATH: paths, "--crd": crd, "--kubernetes": kubernetes, "--against": against };
  const piped = Object.entries(inputs).flatMap(([name, list]) => (list.includes("-") ? name : []));
  if (piped.length > 1)
    throw new InputError(`only one of ${piped.join(" and ")} can be standard input`);
}

function variableIn(text: string): [string, string] {
  const [, name, value = ""] = /^([A-Za-z_]\w*)=(.*)$/s.exec(text) ?? [];
  if (name) return [name, value];
  throw new InputError("--var takes NAME=VALUE, and a name has letters, digits and _");
}

/** `v1.34.2` means a minor, as kubectl prints it, but a file may be called `1.34.2.json.gz`. */
function apiArgument(value: string): string {
  const isFile = /\.(json|ya?ml|gz)$/.test(value) || value.includes("/");
  return isFile ? value : (minorIn(value) ?? value);
}
