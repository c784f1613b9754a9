import type { Kind } from "@kindsmith/core/model/api";
import { typeOf } from "@kindsmith/core/model/query";
import type { Example } from "../../shared/pages";
import type { Edition, PackageDocs, Program } from "../site";
import { codeBlock, highlight } from "../text/html";
import { checkOf, chooseManifest, type Manifest } from "./manifests";
import { modelSnippet, pulumiSnippet, yamlSnippet } from "./snippets";

export interface ExampleSource {
  manifest: Manifest;
  problems: string[];
  yaml: string;
  /** Absent if the project has no model classes. */
  model?: string;
  /** Absent for a kind that has no Pulumi resource. */
  pulumi?: string;
  /** In the project's other languages. */
  programs: Program[];
}

/** A kind's example, checked by the validator. A kind that none can create has none. */
export function exampleSource(
  edition: Edition,
  kind: Kind,
  written: Manifest[],
): ExampleSource | undefined {
  const creatable = kind.resource?.verbs.includes("create");
  if (!creatable && !written.some((each) => each.kind === kind.kind)) return undefined;
  const { module, name, className } = typeOf(edition.api, kind.type);
  const { models, pulumi } = edition;
  const { manifest, problems } = chooseManifest(edition.api, kind, written, checkOf(edition, kind));
  const from = (owner: PackageDocs) => `${owner.specifier}/${module}`;
  return {
    manifest,
    problems,
    yaml: yamlSnippet(manifest),
    model: models && modelSnippet(manifest, { name: className, from: from(models) }),
    // Pulumi manages objects that the server keeps, which reviews and bindings are not.
    pulumi:
      pulumi && creatable && kind.resource?.verbs.includes("delete")
        ? pulumiSnippet(manifest, { name, from: from(pulumi) })
        : undefined,
    programs: edition.programsOf(kind, manifest),
  };
}

export function renderExample(source: ExampleSource): Example {
  const { yaml, model, pulumi, programs, problems } = source;
  const tab = (label: string, text: string | undefined, language: string) =>
    text ? [{ label, code: codeBlock(highlight(text, language)) }] : [];
  return {
    tabs: [
      // The copy button puts the last line break back.
      ...tab("YAML", yaml.replace(/\n$/, ""), "yaml"),
      ...tab("Model", model, "ts"),
      ...tab("Pulumi", pulumi, "ts"),
      ...programs.flatMap(({ label, code, note }) =>
        tab(label, code, label.toLowerCase()).map((each) => ({ ...each, note })),
      ),
    ],
    problems,
  };
}
