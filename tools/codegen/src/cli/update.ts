import { isDeepStrictEqual } from "node:util";
import { loadConfig } from "@kindsmith/core/config/load";
import { InputError } from "@kindsmith/core/input-error";
import { escaped, markdownText } from "@kindsmith/core/markdown-escapes";
import { Lock, type Pin } from "@kindsmith/core/sources/lock/lock";
import {
  type ApiDiff,
  changeNotes,
  diffApis,
  notesAsMarkdown,
  notesAsText,
} from "@kindsmith/release/diff/index";
import { type Policy, withPolicy } from "@kindsmith/release/diff/policy";
import { type PackageUpdate, updatePins } from "@kindsmith/targets/generate/update";
import { type Command, choiceOf, parseArguments } from "./command.js";
import { printable, withProgress } from "./progress.js";

export const command: Command = {
  help: `Moves the pins in kindsmith.lock, and says what changed in each API.

Usage: kindsmith update [NAME…] [OPTIONS]

NAME is a package of the config, or a catalogue project in it. A catalogue project moves to its
newest release, in the config too. A branch, a pattern of tags, a chart's range and a URL move to
what they give now. A git tag and a chart's exact version stay, and are checked. The same goes
for validate.crds and, if no NAME is given, for what validate --render has pinned.

Options:
  --force           Take a tag or a chart's version whose content has changed
  --format FORMAT   text (the default), or markdown for a pull request
  --config FILE     Use this config file instead of the nearest kindsmith.config.json

Examples:
  kindsmith update && kindsmith generate
  kindsmith update cert-manager --format markdown
`,

  async run(args) {
    const { values, positionals: names } = parseArguments("update", args, {
      force: { type: "boolean" },
      format: { type: "string", default: "text" },
      config: { type: "string" },
    });
    const markdown = choiceOf("format", values.format, ["text", "markdown"]) === "markdown";
    const config = loadConfig(values.config);
    if (!config) {
      throw new InputError(
        "there is no kindsmith.config.json here or above; kindsmith add makes one",
      );
    }
    const before = new Lock(config.file);
    const updates = await withProgress((observer) =>
      updatePins(config, {
        names,
        force: values.force,
        pinRenders: async (lock) =>
          (await import("./update-renders.js")).pinRenders(config, lock, observer),
        ...observer,
      }),
    );
    const reports = updates.map((update) => reportOf(update, config));
    const blocks = reports.map((report) => describe(report, markdown));
    if (markdown && reports.some(({ moved }) => moved)) blocks.unshift(table(reports));
    for (const line of changesOfRenders(before, new Lock(config.file))) {
      blocks.push(`${markdown ? markdownText(printable(line)) : printable(line)}\n`);
    }
    if (blocks.length === 0) blocks.push("The config has no packages yet.\n");
    if (!markdown && updates.some(({ moved, isForValidation }) => moved && !isForValidation)) {
      blocks.push("Run kindsmith generate to bring the packages up to date.\n");
    }
    process.stdout.write(blocks.join(markdown ? "\n" : ""));
    return 0;
  },
};

/** A line for each pin of `validate --render` that has moved, come or gone. */
function changesOfRenders(...locks: [Lock, Lock]): string[] {
  const [before, after] = locks.map(({ entries }) => {
    const ofRenders = entries.filter((entry) => entry.for === "validate --render");
    return new Map(ofRenders.map(({ source, pins }) => [Object.values(source).join(" "), pins[0]]));
  }) as [Map<string, Pin | undefined>, Map<string, Pin | undefined>];
  const all = new Set([...before.keys(), ...after.keys()]);
  const lines = [...all].flatMap((source) => {
    const [old, now] = [before.get(source), after.get(source)];
    if (isDeepStrictEqual(old, now)) return [];
    const [from, to] = [old, now].map((pin) =>
      pin
        ? (pin.version ?? (pin.commit ?? pin.checksum.replace("sha256:", "")).slice(0, 12))
        : "none",
    );
    return `validate --render: ${source}: ${from} → ${to}`;
  });
  return all.size > 0 && lines.length === 0 ? ["validate --render is up to date."] : lines;
}

interface Report {
  name: string;
  /** `diff` is absent if what was pinned before can no longer be read. */
  moved?: { releases: string; diff?: ApiDiff };
}

function reportOf({ name, moved }: PackageUpdate, policy: Policy): Report {
  if (!moved) return { name };
  const { before, after } = moved;
  const releases = after.credits.map(({ name, version }, index) => {
    const earlier = before?.credits[index]?.version;
    return `${name} ${earlier && earlier !== version ? `${earlier} → ` : ""}${version}`;
  });
  const diff = before?.api && after.api && withPolicy(diffApis(before.api, after.api), policy);
  return { name, moved: { releases: releases.join(", ") || "pinned", diff } };
}

function table(reports: Report[]): string {
  const rows = reports.flatMap(({ name, moved }) => {
    if (!moved) return [];
    const cells = [name, moved.releases, moved.diff?.bump ?? "unknown"];
    return `| ${cells.map((cell) => escaped(printable(cell)).replaceAll("|", "\\|")).join(" | ")} |\n`;
  });
  return `| Package | Sources | Bump of its API |\n| --- | --- | --- |\n${rows.join("")}`;
}

function describe({ name, moved }: Report, markdown: boolean): string {
  const text = (line: string) => (markdown ? markdownText(printable(line)) : printable(line));
  if (!moved) return `${text(`${name} is up to date.`)}\n`;
  const title = text(`${name}: ${moved.releases}`);
  const notes = moved.diff && changeNotes(moved.diff);
  const body = notes
    ? markdown
      ? notesAsMarkdown(notes, { headingLevel: 3 })
      : notesAsText(notes)
    : "What was pinned before can no longer be read, so the changes are not known.\n";
  return markdown ? `## ${title}\n\n${body}` : `${title}\n${body.replace(/^(?=.)/gm, "  ")}\n`;
}
