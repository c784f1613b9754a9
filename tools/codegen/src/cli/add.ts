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
       kindsmith add --from PATH [--render]

Options:
  --list          Show the catalogue
  --from PATH     Add to validate.crds the projects whose kinds these manifests use
  --render        With --from, also build what needs the network, as validate does
  --name NAME     The npm name (default: the project's, in the scope of your other packages)
  --target LIST   This package's targets (default: the config's)
  --config FILE   Use this config file instead of the nearest kindsmith.config.json

Examples:
  kindsmith add cert-manager gateway-api && kindsmith generate
  kindsmith add cert-manager@v1.19.1 --name @acme/certs --target models,pulumi
  kindsmith add --from . && kindsmith validate
`,

  async run(args) {
    const { values, positionals } = parseArguments("add", args, {
      list: { type: "boolean" },
      from: { type: "string", multiple: true },
      render: { type: "boolean" },
      name: { type: "string" },
      target: { type: "string", multiple: true },
      config: { type: "string" },
    });
    if (values.list) return print(catalogLines());
    if (values.from) {
      if (positionals.length > 0 || values.name !== undefined || values.target) {
        throw new InputError(
          "--from takes no project, --name or --target; repeat it for each path",
        );
      }
      const { addFrom } = await import("./add-from.js");
      const options = [
        ...(values.render ? ["--render"] : []),
        ...(values.config === undefined ? [] : [`--config=${values.config}`]),
      ];
      const forValidate = [...options, "--", ...values.from];
      return print(await withProgress((observer) => addFrom(forValidate, observer)));
    }
    if (values.render) throw new InputError("--render goes with --from");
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
