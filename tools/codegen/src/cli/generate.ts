import { isAbsolute, relative } from "node:path";
import { DEFAULT_NAME } from "@kindsmith/core/config/packages";
import { counted } from "@kindsmith/core/counted";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import { TARGETS } from "@kindsmith/targets/built-in";
import {
  type GeneratedPackage,
  type GenerateResult,
  writeWithPins,
} from "@kindsmith/targets/generate/generate";
import { missingPackages } from "@kindsmith/targets/generate/missing-packages";
import { planPackages } from "@kindsmith/targets/generate/plan";
import type { Command } from "./command.js";
import { readGenerateArguments } from "./generate-arguments.js";
import { printable, withProgress } from "./progress.js";

const LISTED_CHANGES = 20;

const HELP = `Writes one ready package per target to DIR/<target>/.

Usage: kindsmith generate [API…] --out DIR [OPTIONS]

An API is a file or folder (CRDs, OpenAPI, a snapshot or a Helm chart), a URL, - for standard
input, an embedded minor such as 1.34, a catalogue entry such as cert-manager@v1.19.1,
git:REF:PATH, helm:CHART or kustomize:FOLDER. With no API and no cluster, kindsmith.config.json
says what to do, and each of its packages goes to DIR/<name without its scope>/<target>/.

Options:
  --out DIR            Where the packages go
  --target LIST        Any of ${Object.keys(TARGETS).join(", ")} (default: models),
                       or your own: a path such as ./my-target.mjs, or a package
  --name NAME          The npm name (default: ${DEFAULT_NAME}); with several targets,
                       all but models add -<target> to it
  --kubernetes MINOR   Where CRDs take ObjectMeta from (default: the config's, or 1.34)
  --standalone         Carry the runtime and ObjectMeta, and need no @kindsmith package
  --group LIST         Take only the CRDs of these groups; * stands for any text
  --cluster            Read the CRDs of the kubeconfig's current context
  --kubeconfig FILE    Read those of this kubeconfig's cluster
  --context NAME       Read those of this context's cluster
  --option NAME=VALUE  A setting of one target; may be repeated
  --package LIST       Generate only these entries of the config's packages
  --config FILE        Use this config file instead of the nearest kindsmith.config.json
  --check              Write nothing; exit with 1 if the output is stale

Examples:
  kindsmith generate ./crds --target models,pulumi --name @acme/apis --out generated
  helm template ./chart --include-crds | kindsmith generate - --standalone --out generated
  kindsmith generate --context staging --group '*.istio.io' --out generated
  kindsmith generate --check
`;

export const command: Command = {
  help: HELP,
  async run(args) {
    const { options, followsConfig, isWhole } = await readGenerateArguments(args);
    const lock = new Lock(followsConfig ? options.file : undefined);
    const result = await withProgress(async (observer) => {
      const planned = await planPackages({ ...options, ...observer }, lock);
      const settings = { ...observer, check: options.check };
      const generated = await writeWithPins(planned, settings, lock, isWhole);
      const folders = options.check ? [] : generated.packages.map(({ folder }) => folder);
      const missing = [...new Set(folders.flatMap(missingPackages))];
      if (missing.length > 0) {
        const them = missing.length > 1 ? "them" : "it";
        observer.onWarning?.(
          `the output needs ${missing.join(", ")}; install ${them} in the project that holds it, or add --standalone`,
        );
      }
      return generated;
    });
    const staleLock = options.check && lock.isStale(isWhole);
    const stale =
      staleLock || (options.check && result.packages.some(({ changes }) => changes.length > 0));
    const obsolete = options.check ? result.retired : [];
    const lines = [
      ...result.apis.map(describeApi),
      ...describePackages(result.packages, options.check),
      ...result.packages.flatMap(({ note }) => (options.check ? [] : (note ?? []))),
      ...(staleLock
        ? [`${relative(".", lock.file ?? "")} does not match the config's sources.`]
        : []),
      ...(stale ? ["Run the same command without --check to bring the output up to date."] : []),
      ...obsolete.map((folder) => `${folder} is obsolete; remove it and its baselines.`),
    ];
    process.stdout.write(`${lines.map(printable).join("\n")}\n`);
    return stale || obsolete.length > 0 ? 1 : 0;
  },
};

function describeApi(api: GenerateResult["apis"][number]): string {
  const { prefix, kubernetes, kinds } = api;
  const owner = api.package ? ` of ${api.package}` : "";
  const minor = kubernetes ? ` for Kubernetes ${kubernetes}` : "";
  return `Read ${counted(kinds, "kind")}${owner}${minor}${prefix ? `, under ${prefix}` : ""}.`;
}

/** An API that is split by group may have hundreds of packages, of which few change. */
function describePackages(packages: GeneratedPackage[], check = false): string[] {
  const current = packages.filter(({ changes }) => changes.length === 0).length;
  if (current <= LISTED_CHANGES) return packages.flatMap((each) => describePackage(each, check));
  return [
    ...packages.flatMap((each) => (each.changes.length > 0 ? describePackage(each, check) : [])),
    `${current} packages are up to date.`,
  ];
}

function describePackage({ name, folder, changes }: GeneratedPackage, check = false): string[] {
  const where = `${name} in ${isAbsolute(folder) ? relative(".", folder) : folder}`;
  if (changes.length === 0) return [`${where} is up to date.`];
  if (!check) return [`Wrote ${where} (${counted(changes.length, "file")} changed).`];
  const words = { added: "missing", changed: "differs", removed: "obsolete" };
  const rest = changes.length - LISTED_CHANGES;
  return [
    `${where} is stale:`,
    ...changes
      .slice(0, LISTED_CHANGES)
      .map(({ path, change }) => `  ${words[change].padEnd(8)}  ${path}`),
    ...(rest > 0 ? [`  and ${counted(rest, "more file")}`] : []),
  ];
}
