import { relative } from "node:path";
import { packagesOf } from "@kindsmith/core/config/packages";
import { initRepository } from "../init/init.js";
import { type Command, minorIn, parseArguments } from "./command.js";
import { printable, withProgress } from "./progress.js";

const OUTCOMES = {
  written: (path: string) => `Wrote ${path}.`,
  kept: (path: string) => `Kept your ${path}.`,
  completed: (path: string) => `Added to your ${path}.`,
};

export const command: Command = {
  help: `Makes the current folder a repository that releases a package for each API: the config,
workspaces, changesets, scripts, and the jobs for CI, releases, the site and updates: GitLab's if
the repository is there, and otherwise GitHub's. It keeps every file that is there, and only adds to a package.json.

Usage: kindsmith init [API…] [OPTIONS]

An API is anything that kindsmith generate takes, or a name from kindsmith add --list.

Options:
  --scope SCOPE        The packages' npm scope (default: that of package.json, or the folder's name)
  --target LIST        What to generate for each API (default: models)
  --kubernetes MINOR   Where CRDs take ObjectMeta from (default: the newest embedded minor)
  --repository URL     The repository that the packages name (default: git's origin)
  --public             Publish the packages for everyone, and not only for the scope's members

Examples:
  kindsmith init config/crd --scope @acme
  kindsmith init cert-manager gateway-api --scope @acme --target models,pulumi --public
`,

  async run(args) {
    const { values, positionals } = parseArguments("init", args, {
      scope: { type: "string" },
      target: { type: "string", multiple: true },
      kubernetes: { type: "string" },
      repository: { type: "string" },
      public: { type: "boolean" },
    });
    const options = {
      scope: values.scope,
      targets: values.target?.flatMap((list) => list.split(",")).map((name) => name.trim()),
      kubernetes: minorIn(values.kubernetes),
      repository: values.repository,
      isPublic: values.public,
    };
    const { files, packages, config, manager } = await withProgress((observer) =>
      initRepository(positionals, { ...options, ...observer }),
    );
    const isEmpty = packagesOf(config).length === 0;
    const steps = [
      isEmpty && 'List your APIs under "packages" in kindsmith.config.json, or run kindsmith add.',
      !config.repository &&
        'Set "repository" in kindsmith.config.json. Trusted publishing on npm needs it.',
      `Run ${manager} install && ${manager} run generate, and commit the result.`,
    ];
    const lines = [
      ...files.map(({ path, outcome }) => OUTCOMES[outcome](path)),
      ...packages.map(({ name, folder }) => `Wrote ${name} in ${relative(".", folder)}.`),
      "",
      "Next:",
      ...steps.filter(Boolean).map((step) => `  ${step}`),
    ];
    process.stdout.write(`${lines.map(printable).join("\n")}\n`);
    return 0;
  },
};
