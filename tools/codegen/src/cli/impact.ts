import { InputError } from "@kindsmith/core/input-error";
import { DEFAULT_MINOR } from "@kindsmith/core/sources/snapshot/embedded";
import { loadTargets } from "@kindsmith/manifests/targets";
import { FORMATS } from "@kindsmith/release/impact/formats";
import { findImpact, fixImpact } from "@kindsmith/release/impact/impact";
import { Upgrade } from "@kindsmith/release/impact/upgrade";
import { CLUSTER_OPTIONS, clustersIn } from "./cluster-options.js";
import { type Command, choiceOf, parseArguments } from "./command.js";
import { withProgress } from "./progress.js";
import { validateSettings } from "./validate-settings.js";

const LIST = { type: "string", multiple: true, default: [] as string[] } as const;

export const command: Command = {
  help: `Says which of your lines an upgrade from one API to another breaks.

Usage: kindsmith impact OLD NEW [PATH…] [OPTIONS]

OLD and NEW are each a minor, a snapshot, CRDs, a catalogue release, git:REF:PATH,
or a generated package: its folder, its tarball or npm:NAME@VERSION.

PATH is a file or folder. With none and no cluster, it is the current folder.
Manifests, charts and overlays are found as validate finds them. TypeScript is read
with its tsconfig.json and installed packages, and never run. Go and Python are
searched for the names of kinds and fields.

Options:
  --cluster           Also read the objects in the kubeconfig's current context
  --kubeconfig FILE   The same, with this kubeconfig
  --context NAME      The same, with this context. May be repeated.
  --fix               Make the edits that are certain, and report what is left
  --format FORMAT     text (the default), json, markdown, github or sarif
  --render, --no-render, --var NAME=VALUE, --exclude GLOB, --exclude-ignored
                      As for validate, whose settings in the config also apply

Examples:
  kindsmith impact 1.30 1.37 src manifests --fix
  kindsmith impact cert-manager@v1.19.1 cert-manager@v1.21.0 --cluster
  kindsmith impact node_modules/@acme/apis npm:@acme/apis@2.0.0

Exit status: 0 if nothing breaks for certain, 1 if something does, 2 if an input
cannot be read or there is nothing to look at.
`,

  async run(args) {
    const { values, positionals } = parseArguments("impact", args, {
      ...CLUSTER_OPTIONS,
      fix: { type: "boolean" },
      format: { type: "string", default: "text" },
      render: { type: "boolean" },
      "no-render": { type: "boolean" },
      "exclude-ignored": { type: "boolean" },
      exclude: LIST,
      var: LIST,
    });
    const names = Object.keys(FORMATS) as (keyof typeof FORMATS)[];
    const format = FORMATS[choiceOf("format", values.format, names)];
    const [old, next, ...given] = positionals;
    if (!old || !next) {
      throw new InputError("impact takes two APIs, OLD and NEW; see kindsmith impact --help");
    }
    if (positionals.filter((each) => each === "-").length > 1) {
      throw new InputError("only one of OLD, NEW and PATH can be standard input");
    }
    if (values.fix && given.includes("-")) throw new InputError("--fix cannot edit standard input");
    const clusters = clustersIn(values);
    const paths = given.length + clusters.length > 0 ? given : ["."];
    const settings = await validateSettings([
      ...[old, next].map((api) => `--kubernetes=${api}`),
      ...(["render", "no-render", "exclude-ignored"] as const).flatMap((flag) =>
        values[flag] ? `--${flag}` : [],
      ),
      ...(["exclude", "var"] as const).flatMap((name) => values[name].map((v) => `--${name}=${v}`)),
      ...["--", ...(paths.length > 0 ? paths : ["."])],
    ]);

    const { upgrade, report, fixed } = await withProgress(async (observer) => {
      const defaultMinor = () => settings.config?.kubernetes ?? DEFAULT_MINOR;
      const { apis, render } = settings;
      const [from, to = from] = await loadTargets({
        apis,
        clusters: [],
        crds: [],
        defaultMinor,
        ...observer,
      });
      if (!from || !to) throw new Error("an API argument gave no target");
      const upgrade = await Upgrade.of(from, to);
      const build = render === false ? undefined : { targets: [from, to], mayFetch: !!render };
      const options = { ...settings, paths, clusters, build, ...observer };
      const { report, fixed } = values.fix
        ? await fixImpact(upgrade, options)
        : { report: await findImpact(upgrade, options), fixed: undefined };
      for (const { kind, cause } of [...from.leftOut, ...to.leftOut])
        report.notChecked.push(`${kind}, whose schema cannot be read: ${cause}`);
      return { upgrade, report, fixed };
    });

    const { findings, checked, leftOut: notChecked, affected, edits } = report;
    const notFixed = [...new Set(report.notFixed)];
    if (checked.files + clusters.length + notChecked.length === 0) {
      throw new InputError(`found no manifest and no code in ${paths.join(", ")}`);
    }
    const sawNothing = checked.files + clusters.length === 0;
    const unaffected = sawNothing ? 0 : upgrade.changes.filter((it) => !affected.has(it)).length;
    const fixable = edits.map(({ source }) => source.file).sort();
    process.stdout.write(
      format({ unaffected, findings, checked, notChecked, fixable, fixed, notFixed }),
    );
    if (report.hasUnreadable || sawNothing) return 2;
    return findings.some(({ verdict }) => verdict === "breaks") ? 1 : 0;
  },
};
