import { loadConfig } from "@kindsmith/core/config/load";
import { counted } from "@kindsmith/core/counted";
import { InputError } from "@kindsmith/core/input-error";
import { CATALOG } from "@kindsmith/core/sources/catalog/catalog";
import { addProjects } from "@kindsmith/targets/generate/add";
import { type Command, parseArguments } from "./command.js";
import { printable, withProgress } from "./progress.js";

export const command: Command = {
  help: `Adds a package for a project of the catalogue to kindsmith.config.json, and pins it in
kindsmith.lock. It takes the newest release unless you name one.

Usage: kindsmith add NAME[@VERSION]… [OPTIONS]

Options:
  --list          Show the catalogue
  --name NAME     The npm name (default: the project's, in the scope of your other packages)
  --target LIST   This package's targets (default: the config's)
  --config FILE   Use this config file instead of the nearest kindsmith.config.json

Examples:
  kindsmith add cert-manager gateway-api && kindsmith generate
  kindsmith add cert-manager@v1.19.1 --name @acme/certs --target models,pulumi
`,

  async run(args) {
    const { values, positionals } = parseArguments("add", args, {
      list: { type: "boolean" },
      name: { type: "string" },
      target: { type: "string", multiple: true },
      config: { type: "string" },
    });
    if (values.list) return print(catalogLines());
    if (positionals.length === 0) throw new InputError("name a project; see kindsmith add --list");
    if (values.name !== undefined && positionals.length > 1) {
      throw new InputError("--name is for one project at a time");
    }
    const targets = values.target?.flatMap((list) => list.split(",")).map((name) => name.trim());
    const options = { config: loadConfig(values.config), name: values.name, targets };
    const added = await withProgress((observer) =>
      addProjects(positionals, { ...options, ...observer }),
    );
    return print([
      ...added.map(
        ({ name, credit, kinds }) =>
          `Added ${name}: ${counted(kinds, "kind")} from ${credit.name} ${credit.version} (${credit.license}).`,
      ),
      "Run kindsmith generate to write the packages.",
    ]);
  },
};

function catalogLines(): string[] {
  const width = Math.max(...[...CATALOG.keys()].map((name) => name.length));
  return [...CATALOG].map(
    ([name, { since, license, git }]) =>
      `${name.padEnd(width)}  from ${since.padEnd(8)} ${license.padEnd(11)} ${git}`,
  );
}

function print(lines: string[]): 0 {
  process.stdout.write(`${lines.map(printable).join("\n")}\n`);
  return 0;
}
