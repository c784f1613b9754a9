import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import type { Config } from "@kindsmith/core/config/config";
import type { CiSettings } from "./ci-settings.js";
import { githubWorkflows } from "./github-workflows.js";
import { gitlabPipeline } from "./gitlab-pipeline.js";

export interface RepositorySettings extends CiSettings {
  /** The address that the packages name. */
  repository: string | undefined;
  isPublic: boolean;
}

export const asJson = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

/** The patterns of the folders that hold a config's packages, those added later included. */
export function workspacePatterns(config: Config): string[] {
  const { file, out = join(dirname(file), "packages"), sources, packages = [] } = config;
  const hasOwnSources = sources.length > 0;
  const parents = [
    ...(hasOwnSources ? [out] : []),
    ...(hasOwnSources && packages.length === 0 ? [] : [join(out, "*")]),
    ...packages.flatMap((entry) => entry.out ?? []),
  ];
  return parents.map((parent) => join(relative(".", parent), "*").replaceAll(sep, "/"));
}

/** By path, all that a new repository has beside its config and its `package.json`. */
export function repositoryFiles(settings: RepositorySettings, patterns: string[]) {
  const { manager, branch, changesetsMajor, isPublic } = settings;
  const listed = patterns.map((pattern) => `  - ${JSON.stringify(pattern)}\n`).join("");
  return {
    // The packages of an API that is split by group depend on their base by a plain range.
    ...(manager.name === "pnpm"
      ? { "pnpm-workspace.yaml": `packages:\n${listed}linkWorkspacePackages: true\n` }
      : {}),
    ".changeset/config.json": asJson({
      changelog: "@changesets/cli/changelog",
      baseBranch: branch,
      access: isPublic ? "public" : "restricted",
      // A package in another language is private to npm, and still needs its version.
      privatePackages: { version: true, tag: true },
      [changesetsMajor < 3 ? "prettier" : "format"]: false,
    }),
    ".gitignore": `node_modules/\n/public/\n${manager.name === "yarn" ? "/.pnp.*\n/.yarn/install-state.gz\n/.yarn/unplugged/\n" : ""}`,
    ".gitattributes": gitAttributes(patterns),
    ...(isOnGitLab(settings) ? gitlabPipeline : githubWorkflows)(settings),
    "README.md": readme(settings),
  };
}

function isOnGitLab({ repository = "" }: RepositorySettings): boolean {
  return /\/\/[^/]*\bgitlab\b/.test(repository) || existsSync(".gitlab-ci.yml");
}

/** Reviews fold the generated files, and a checkout on Windows keeps their bytes. */
function gitAttributes(patterns: string[]): string {
  const lines = patterns.flatMap((pattern) => [
    `${JSON.stringify(`${pattern}/**`)} linguist-generated gitlab-generated text=auto eol=lf`,
    `${JSON.stringify(`${pattern}/CHANGELOG.md`)} -linguist-generated -gitlab-generated`,
  ]);
  return `${[...lines, "baselines/** binary"].join("\n")}\n`;
}

function readme({ scope, manager: { name, exec } }: RepositorySettings): string {
  return `# ${scope} APIs

Typed packages for the Kubernetes APIs that \`kindsmith.config.json\` lists. kindsmith generates
them, so change their sources and not the packages. Commit the packages, \`kindsmith.lock\`,
\`.changeset/\` and \`baselines/\`.

| Command | Does |
|---|---|
| \`${name} run generate\` | Writes the packages, and the changesets that they call for. |
| \`${name} run check\` | Fails if the packages or the changesets are stale. |
| \`${exec} kindsmith add NAME\` | Adds a well-known project, such as cert-manager. |
| \`${exec} kindsmith update\` | Moves to the sources' new releases. |
| \`${name} run release:version\` | Gives the changed packages their versions and changelogs. |
| \`${name} run release:publish\` | Publishes the versions that the registry lacks. |
`;
}
