import { findConfig } from "@kindsmith/core/config/find";
import { InputError } from "@kindsmith/core/input-error";
import { isInGroup } from "@kindsmith/core/model/select-kinds";
import { printableJson, printableLines } from "@kindsmith/core/printable";
import type { ClusterOptions } from "@kindsmith/core/sources/cluster/kubeconfig";
import { type LoadOptions, loadApiByGroup } from "@kindsmith/core/sources/load";
import type { LeftOutKind } from "@kindsmith/core/sources/observer";
import {
  type ApiDiff,
  changeNotes,
  notesAsMarkdown,
  notesAsText,
} from "@kindsmith/release/diff/index";
import { withPolicy } from "@kindsmith/release/diff/policy";
import { diffSides } from "@kindsmith/release/diff/scope";
import { CLUSTER_OPTIONS, clustersIn } from "./cluster-options.js";
import { type Command, choiceOf, parseArguments } from "./command.js";
import { withProgress } from "./progress.js";

const FORMATS = {
  text: (diff: ApiDiff) => printableLines(notesAsText(changeNotes(diff))),
  markdown: (diff: ApiDiff) => printableLines(notesAsMarkdown(changeNotes(diff))),
  json: (diff: ApiDiff) => `${printableJson({ version: 1, ...diff }, 2)}\n`,
};

export const command: Command = {
  help: `Says what changed between two APIs, and whom each change breaks.

Usage: kindsmith diff OLD NEW [OPTIONS]

OLD and NEW are each an embedded minor, a file or folder (snapshot, OpenAPI, CRDs),
a URL, or - for standard input. When one is a cluster's API and the other has only
CRDs, only the kinds of those CRDs are compared.

Options:
  --group LIST         Compare only these groups; * stands for any text, and core
                       for the group without a name
  --cluster            OLD is the API of the kubeconfig's current context
  --kubeconfig FILE    The same, with this kubeconfig
  --context NAME       The same, with this context; a second one is NEW
  --format FORMAT      text (the default), markdown or json
  --fail-on breaking   Exit with 1 if any change is breaking, unless the config's
                       "accept" or "levels" makes it minor

Examples:
  kindsmith diff 1.33 1.34
  kindsmith diff 1.33 1.34 --group apps,batch
  kindsmith diff --context production crd.yaml
  kindsmith diff released/crds config/crd --format markdown
  git show main:crd.yaml | kindsmith diff - crd.yaml --fail-on breaking
`,

  async run(args) {
    const { values, positionals } = parseArguments("diff", args, {
      ...CLUSTER_OPTIONS,
      group: { type: "string", multiple: true },
      format: { type: "string", default: "text" },
      "fail-on": { type: "string" },
    });
    const format = choiceOf("format", values.format, ["text", "markdown", "json"]);
    const failOn = values["fail-on"];
    if (failOn !== undefined) choiceOf("fail-on", failOn, ["breaking"]);
    const groups = values.group?.flatMap((list) => list.split(",")).map((group) => group.trim());
    const sides = [...clustersIn(values), ...positionals];
    const [old, next, extra] = sides;
    if (old === undefined || next === undefined || extra !== undefined) {
      throw new InputError(
        `diff takes two APIs, OLD and NEW, not ${sides.length}; see kindsmith diff --help`,
      );
    }
    if (old === "-" && next === "-") {
      throw new InputError("only one of OLD and NEW can be standard input");
    }

    const config = await findConfig();
    const kubernetes = config?.kubernetes;
    const found = await withProgress(async (observer) => {
      const leftOut: LeftOutKind[] = [];
      const onKindLeftOut = (kind: LeftOutKind) => {
        const wasAskedFor = groups?.some((pattern) => isInGroup(kind.group, pattern));
        if (wasAskedFor) throw new InputError(`${kind.cause}, so ${kind.kind} cannot be compared`);
        leftOut.push(kind);
      };
      const options = { kubernetes, onKindLeftOut, ...observer };
      return diffSides(
        await load(old, options),
        await load(next, options),
        { groups, leftOut },
        observer,
      );
    });
    const diff = withPolicy(found, config);
    process.stdout.write(FORMATS[format](diff));
    return failOn && diff.bump === "major" ? 1 : 0;
  },
};

async function load(side: string | ClusterOptions, options: LoadOptions) {
  if (typeof side === "string") return loadApiByGroup([side], { ...options, checkCrds: false });
  const { loadCluster } = await import("@kindsmith/core/sources/cluster/load-cluster");
  return (await loadCluster(side, options)).api;
}
