import type { Kind } from "@kindsmith/core/model/api";
import { parseYamlDocuments } from "@kindsmith/runtime/yaml";
import { commentsOf } from "@kindsmith/targets/convert/program";
import type { Example } from "../../shared/pages";
import type { Edition, Program } from "../site";
import { codeBlock, highlight } from "../text/html";
import { checkOf, chooseManifest, type Manifest } from "./manifests";

export interface ExampleSource {
  manifest: Manifest;
  problems: string[];
  yaml: string;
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
  const { manifest, problems, yaml } = chooseManifest(
    edition.api,
    kind,
    written,
    checkOf(edition, kind),
  );
  const [comments] = yaml.includes("#") ? commentsOf(yaml, parseYamlDocuments(yaml)) : [];
  const programs = edition.programsOf({ kind, manifest, comments });
  return { manifest, problems, yaml, programs };
}

export function renderExample({ yaml, programs, problems }: ExampleSource): Example {
  return {
    yaml,
    tabs: [
      // The copy button puts the last line break back.
      { label: "YAML", code: codeBlock(highlight(yaml.replace(/\n$/, ""), "yaml")) },
      ...programs.map(({ label, language, code, note }) => ({
        label,
        code: codeBlock(highlight(code, language)),
        note,
      })),
    ],
    problems,
  };
}
