import { join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import type { Observer } from "@kindsmith/core/sources/observer";
import { newestMinor } from "@kindsmith/core/sources/snapshot/embedded";
import { checkFiles } from "@kindsmith/manifests/check-files";
import { Coverage } from "@kindsmith/manifests/coverage";
import { openManifests } from "@kindsmith/manifests/open";
import { REPORTERS } from "@kindsmith/manifests/reporters/index";
import { lineOf } from "@kindsmith/manifests/reporters/reporter";
import { emptySummary } from "@kindsmith/manifests/result";
import { loadTargets } from "@kindsmith/manifests/targets";
import { Threads } from "@kindsmith/manifests/threads/threads";
import type { Command } from "./command.js";
import { Output, writeError } from "./output.js";
import { withProgress } from "./progress.js";
import { type Settings, validateSettings } from "./validate-settings.js";

export const command: Command = {
  help: `Checks manifests as the API server would when it creates or updates them.

Usage: kindsmith validate [PATH…] [OPTIONS]

PATH is a YAML or JSON file, a folder, or - for standard input. With none, the
config's "validate" section says what to check. CRDs among the manifests and
in the config's sources and packages are used for the objects of their kinds.

What to check against:
  --kubernetes API         An embedded minor, a snapshot, or OpenAPI. May be
                           repeated. By default the config's minor, or else
                           the newest, ${newestMinor()}.
  --cluster                The API of the kubeconfig's current context.
                           No manifest is sent to the cluster.
  --kubeconfig FILE        The same, with this kubeconfig
  --context NAME           The same, with this context. May be repeated.
  --crd API                More CRDs: a file, a folder, a URL or a snapshot; or JSON
                           Schemas in kubeconform's layout, as a folder or a URL
                           that ends in /. May be repeated.
  --against OLD            Judge objects as updates of those in OLD: files, a
                           cluster's dump, or git:REF. May be repeated.

What to check:
  --render                 Also build what needs the network, such as a chart from
                           a registry, and pin it in the config's lock. Local charts
                           and overlays are always built, with your own helm and
                           kustomize.
  --no-render              Build nothing
  --var NAME=VALUE         A value for Flux's \${NAME}. May be repeated.
  --exclude GLOB           Leave out these files or folders. May be repeated.
  --exclude-ignored        Leave out the files that git ignores
  --skip-kind KIND         Leave out Kind or group/Kind. May be repeated.
  --ignore-unknown-kinds   Skip objects that there is no schema for
  --config FILE            Use this config in place of the nearest one

What to report:
  --format FORMAT          text (the default), json, junit, github or sarif
  --fail-on warning        Exit with 1 for warnings too, and for what was not checked

The comment "# kindsmith-ignore: CODE" silences a finding on its line, and
"# kindsmith-ignore-object: CODE" in its whole object. --format json has the codes.

Examples:
  kindsmith validate ./manifests --kubernetes 1.34
  kindsmith validate . --render --against git:origin/main --format github
  kindsmith validate ./manifests --kubernetes production.json.gz --kubernetes 1.34
  helm template ./chart --include-crds | kindsmith validate -

Exit status: 0 if nothing would be refused, 1 for errors, 2 if an input cannot
be read or no object was checked.
`,

  async run(args) {
    const settings = await validateSettings(args);
    const threads = new Threads(join(import.meta.dirname, "validate-worker.js"));
    try {
      return await withProgress((observer) => validate(settings, threads, observer));
    } finally {
      await threads.stop();
    }
  },
};

async function validate(settings: Settings, threads: Threads, observer: Observer) {
  const { paths, against } = settings;
  const targets = await loadTargets({ ...settings, ...observer });
  const build =
    settings.render === false ? undefined : { targets, mayFetch: settings.render === true };
  const options = { ...settings, build, savesPins: true, ...observer };
  const coverage = new Coverage();
  const files = await openManifests(paths, { ...options, threads, coverage });
  const old =
    against.length > 0
      ? await (await import("@kindsmith/manifests/against/open")).openOldObjects(
          against,
          files,
          options,
        )
      : undefined;

  const makeReporter = await REPORTERS[settings.format]();
  const reporter = makeReporter(targets.map(({ title }) => title).join(" and "));
  const summary = emptySummary(targets.map(({ kubernetes }) => kubernetes).join(", "));
  if (old) summary.updates = 0;
  const output = new Output();
  for await (const { file, results } of checkFiles(files, targets, summary, {
    ...options,
    old,
    threads,
    coverage,
    countsValid: reporter.countsValid,
  })) {
    const text = reporter.file(file, results);
    if (text) await output.write(text);
    for (const result of results) {
      if (result.status !== "unreadable") continue;
      for (const problem of result.problems) writeError(lineOf(result, problem));
    }
  }
  const { valid, invalid, unknownKind, unreadable, errors, warnings, skipped } = summary;
  await output.write(reporter.end(summary));
  await output.flush();
  if (!build && (skipped?.templates || skipped?.patches)) {
    writeError("kindsmith: pass --render to check what templates and patches make\n");
  }
  const gaps = summary.coverage?.gaps ?? [];
  if (valid + invalid + unreadable + errors === 0) {
    const wasSkipped = skipped || unknownKind > 0 || gaps.length > 0;
    throw new InputError(
      `no object was checked; ${wasSkipped ? "all was skipped" : "the input has none"}`,
    );
  }
  const unasked = gaps.filter(({ cause }) => cause !== "noSchema" || !settings.ignoreUnknownKinds);
  const failures = errors + (settings.failOn === "warning" ? warnings + unasked.length : 0);
  return unreadable > 0 ? 2 : failures > 0 ? 1 : 0;
}
