import { InputError } from "@kindsmith/core/input-error";
import { transact } from "@kindsmith/core/output/transaction";
import { check, record, write } from "@kindsmith/release/versioning/actions";
import { type Assessment, assess } from "@kindsmith/release/versioning/assess";
import { findConfigs } from "@kindsmith/release/versioning/configs";
import { readRepository } from "@kindsmith/release/versioning/repository";
import { watchedPackages } from "@kindsmith/release/versioning/watched-packages";
import { type Command, parseArguments } from "./command.js";
import { printable, withProgress } from "./progress.js";

export const command: Command = {
  help: `Compares each generated package with the baseline of its last release, and writes the
changeset that it calls for: the bump and the notes.

Usage: kindsmith changeset [--check | --baseline] [--config FILE]…

It follows every kindsmith.config.json in the repository that generates a workspace.

Options:
  --check         Write nothing; exit with 1 if the changesets promise less than is needed
  --baseline      Record the built packages as released, in baselines/
  --config FILE   Follow this config too, such as one with another name; may be repeated

Examples:
  kindsmith generate && kindsmith changeset
  kindsmith changeset --check
  changeset version && kindsmith generate && kindsmith changeset --baseline
`,

  async run(args) {
    const { values, positionals } = parseArguments("changeset", args, {
      check: { type: "boolean" },
      baseline: { type: "boolean" },
      config: { type: "string", multiple: true },
    });
    if (positionals.length > 0 || (values.check && values.baseline)) {
      throw new InputError(
        "changeset takes only --check or --baseline, and --config; see kindsmith changeset --help",
      );
    }
    const repository = readRepository();
    const { configs, faults } = findConfigs(repository, values.config ?? []);
    const action = values.check ? check : values.baseline ? record : write;
    const packages = await withProgress((observer) =>
      watchedPackages(repository, configs, observer),
    );
    const warn = (text: string) => process.stderr.write(`kindsmith: ${printable(text)}\n`);
    if (packages.some(({ editions }) => !editions)) faults.forEach(warn);
    const { lines, ok } = await withProgress(async (observer) => {
      const assessments: Assessment[] = [];
      for (const each of packages) assessments.push(await assess(repository.root, each, observer));
      return transact((transaction) => action(repository, assessments, transaction, observer));
    });
    for (const { name } of packages.filter(({ editions }) => !editions)) {
      warn(
        `no kindsmith.config.json names the sources of ${name}, so only its exports are compared, and not the rules for its values`,
      );
    }
    process.stdout.write(`${lines.map(printable).join("\n")}\n`);
    return ok ? 0 : 1;
  },
};
