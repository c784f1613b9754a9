import { InputError } from "@kindsmith/core/input-error";
import { ownVersion } from "@kindsmith/core/install-paths";
import type { ExitStatus } from "@kindsmith/core/run-program";
import type { Command } from "./command.js";
import { tuneV8 } from "./v8-settings.js";

const COMMANDS = new Map<string, () => Promise<{ command: Command }>>([
  ["init", () => import("./init.js")],
  ["generate", () => import("./generate.js")],
  ["add", () => import("./add.js")],
  ["update", () => import("./update.js")],
  ["snapshot", () => import("./snapshot.js")],
  ["validate", () => import("./validate.js")],
  ["convert", () => import("./convert.js")],
  ["diff", () => import("./diff.js")],
  ["impact", () => import("./impact.js")],
  ["site", () => import("./site.js")],
  ["changeset", () => import("./changeset.js")],
  ["publish", () => import("./publish.js")],
]);

const HELP = `kindsmith turns Kubernetes APIs and CRDs into typed packages.

Usage: kindsmith COMMAND [ARGUMENTS]

Commands:
  init        Make a repository that releases packages and a site for your APIs
  generate    Write typed packages from CRDs, a cluster, OpenAPI or an embedded minor
  add         Add a package for a well-known project, such as cert-manager, to the config
  update      Move the pins of remote sources, and say what changed
  snapshot    Save a live cluster's API to one file
  validate    Check manifests offline, as the API server would
  convert     Write manifests as a typed program: TypeScript, Pulumi, Go or Python
  diff        Say what changed between two APIs, and whom it breaks
  impact      Say which of your lines an upgrade breaks, and fix what is certain
  site        Build a reference site for your APIs, as HTML or Markdown
  changeset   Write or check the changesets that built packages call for
  publish     Publish the versions that baselines recorded: npm packages, wheels and Go tags

Examples:
  kindsmith generate ./crds --target models,pulumi --name @acme/apis --out generated
  kindsmith validate ./manifests --kubernetes 1.34
  kindsmith diff 1.33 1.34

Run kindsmith COMMAND --help for a command's options.
Exit status: 0 for success, 1 for findings, 2 for wrong usage or unreadable input.
`;

export async function main([name, ...args]: string[]): Promise<ExitStatus> {
  if (name === undefined) {
    process.stderr.write(HELP);
    return 2;
  }
  if (name === "help" && args[0]) return main([args[0], "--help"]);
  if (name === "--help" || name === "-h" || name === "help") return print(HELP);
  if (name === "--version" || name === "-v") return print(`${ownVersion()}\n`);
  const load = COMMANDS.get(name);
  if (!load) {
    const names = [...COMMANDS.keys()];
    const { didYouMean } = await import("@kindsmith/core/suggest");
    const advice =
      didYouMean(name, [...names, "help", "--help", "--version"]) ||
      `; choose ${names.join(", ")}, or see kindsmith --help`;
    throw new InputError(`${JSON.stringify(name)} is no command${advice}`);
  }
  const { command } = await load();
  tuneV8(name);
  return args.includes("--help") || args.includes("-h") ? print(command.help) : command.run(args);
}

function print(text: string): 0 {
  process.stdout.write(text);
  return 0;
}
