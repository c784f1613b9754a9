import { join } from "node:path";
import type { Config, PackageConfig } from "@kindsmith/core/config/config";
import { findConfig } from "@kindsmith/core/config/find";
import { withoutScope } from "@kindsmith/core/config/package-names";
import { choosePackages, DEFAULT_NAME, type PackageList } from "@kindsmith/core/config/packages";
import { InputError } from "@kindsmith/core/input-error";
import type { GenerateOptions } from "@kindsmith/targets/generate/options";
import { impliedOptions, nameAmongOthers } from "@kindsmith/targets/generate/requests";
import { loadTargets } from "@kindsmith/targets/load";
import { minorIn, parseArguments, settingIn } from "./command.js";

export interface GenerateArguments {
  options: GenerateOptions;
  config: Config | undefined;
  /** Whether the sources are the config's, so that its lock applies. */
  followsConfig: boolean;
  /** Whether they are all of the config's, so that any other pin is obsolete. */
  isWhole: boolean;
}

export async function readGenerateArguments(args: string[]): Promise<GenerateArguments> {
  const { values, positionals } = parseArguments("generate", args, {
    out: { type: "string" },
    target: { type: "string", multiple: true },
    name: { type: "string" },
    kubernetes: { type: "string" },
    standalone: { type: "boolean" },
    group: { type: "string", multiple: true },
    cluster: { type: "boolean" },
    kubeconfig: { type: "string" },
    context: { type: "string" },
    option: { type: "string", multiple: true },
    package: { type: "string", multiple: true },
    config: { type: "string" },
    check: { type: "boolean" },
  });
  // An empty value is most often a shell variable that was not set.
  for (const [option, value] of Object.entries(values)) {
    if ([value].flat().includes("")) throw new InputError(`--${option} is empty`);
  }
  if (positionals.includes("")) throw new InputError("an API argument is empty");
  const { kubeconfig, context } = values;
  const cluster =
    values.cluster || kubeconfig || context ? [{ cluster: { kubeconfig, context } }] : [];
  const named = [...positionals, ...cluster];
  const config = await findConfig(values.config);
  // The nearest config describes its own packages, not those of other APIs.
  const defaults = named.length === 0 || values.config ? config : undefined;
  const followsConfig = named.length === 0;
  const only = listIn(values.package);
  if (only && !followsConfig) throw new InputError("--package cannot be used with an API argument");
  const isWhole = followsConfig && !only;
  const sources = isWhole ? (config?.sources ?? []) : named;
  const packages = followsConfig ? choosePackages(config?.packages ?? [], only) : [];
  const hasOwnSources = sources.length > 0;
  if (!hasOwnSources && packages.length === 0) {
    throw new InputError(
      "name an API, or list sources in kindsmith.config.json; see kindsmith generate --help",
    );
  }
  const out = values.out ?? defaults?.out;
  if (!out && (hasOwnSources || packages.some((entry) => !entry.out))) {
    const unused = config?.out ? "; with an API argument, the config's is not used" : "";
    throw new InputError(`--out is required${defaults ? ', or "out" in the config' : unused}`);
  }
  if (values.name && !hasOwnSources) {
    throw new InputError('--name does not apply to "packages", each of which has its own name');
  }

  const file = defaults?.file;
  const targets = listIn(values.target);
  const settings = Object.fromEntries((values.option ?? []).map(settingIn));
  // Some of a config's targets are written as they are among all of them.
  const keptOptions = (configured: PackageList) => (targets ? impliedOptions(configured) : {});
  const overridden = async (entry: PackageConfig): Promise<PackageConfig> => ({
    ...entry,
    name: await configuredName({ targets: defaults?.targets, ...entry, file }, targets),
    out: (!values.out && entry.out) || join(out ?? "", withoutScope(entry.name)),
    targets: targets ?? entry.targets,
    kubernetes: minorIn(values.kubernetes) ?? entry.kubernetes,
    standalone: values.standalone ?? entry.standalone,
    groups: listIn(values.group) ?? entry.groups,
    options: {
      ...(await keptOptions({ targets: defaults?.targets, ...entry })),
      ...defaults?.options,
      ...entry.options,
      ...settings,
    },
  });
  const options = {
    sources,
    packages: await Promise.all(packages.map(overridden)),
    out,
    targets: targets ?? defaults?.targets,
    name: values.name ?? (await configuredName(defaults ?? {}, targets)),
    file,
    kubernetes: minorIn(values.kubernetes) ?? config?.kubernetes,
    standalone: values.standalone ?? defaults?.standalone,
    groups: listIn(values.group) ?? defaults?.groups,
    options: { ...defaults?.options, ...settings },
    ownDefaults: values.name ? {} : await keptOptions(defaults ?? {}),
    repository: defaults?.repository,
    check: values.check,
  };
  return { options, config, followsConfig, isWhole };
}

/** Generating one of a config's targets must not give that package the name of its sibling. */
async function configuredName(
  config: Partial<Pick<Config, "name" | "targets" | "file">>,
  targets: readonly string[] = [],
) {
  const { name = DEFAULT_NAME } = config;
  const [target, other] = targets;
  if (!target || other || (config.targets?.length ?? 0) < 2) return name;
  const [loaded] = await loadTargets([target], config.file);
  return nameAmongOthers(name, loaded?.name ?? target);
}

function listIn(values: string[] | undefined): string[] | undefined {
  return values?.flatMap((value) => value.split(",")).map((item) => item.trim());
}
