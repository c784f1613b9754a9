import { InputError } from "@kindsmith/core/input-error";
import { printable } from "@kindsmith/core/printable";
import { publish } from "@kindsmith/release/publish/publish";
import { readRepository } from "@kindsmith/release/versioning/repository";
import { type Command, parseArguments } from "./command.js";

export const command: Command = {
  help: `Publishes each package's version where it is missing: npm packages with npm, Python packages
with twine, and Go modules as tags on origin. It sends only what the version's baseline recorded,
and exits with 1 if a package has changed since. After a failure, run it again.

Usage: kindsmith publish [--dry-run]

Options:
  --dry-run   Check everything and say what would be published

Variables:
  TWINE_REPOSITORY_URL   The Python index's upload address; without it, no wheel is uploaded
  PYTHON_INDEX_URL       That index's /simple/ address

Example:
  changeset version && kindsmith generate && kindsmith changeset --baseline
  git add --all && git commit --message Release && kindsmith publish
`,

  async run(args) {
    const { values, positionals } = parseArguments("publish", args, {
      "dry-run": { type: "boolean" },
    });
    if (positionals.length > 0) throw new InputError("publish takes only --dry-run");
    // npm keeps the flag of `npm run release:publish --dry-run` for itself, and passes on only this.
    const dryRun = !!values["dry-run"] || process.env.npm_config_dry_run === "true";
    const say = (line: string) => process.stdout.write(`${printable(line)}\n`);
    return (await publish(readRepository(), { dryRun, say })) ? 0 : 1;
  },
};
