import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { ownVersion } from "@kindsmith/core/install-paths";
import { printableJson } from "@kindsmith/core/printable";
import { CODES } from "./codes.js";
import { describe, findingLister, type Reporter } from "./reporter.js";
import { repositoryPaths } from "./repository-paths.js";

const OPENING =
  '{\n  "$schema": "https://json.schemastore.org/sarif-2.1.0.json",\n  "version": "2.1.0",\n  "runs": [{\n    "results": [';

const uriOf = (path: string) =>
  isAbsolute(path) ? pathToFileURL(path).href : path.split("/").map(encodeURIComponent).join("/");

function ruleOf(id: string) {
  const text = CODES[id] ?? id;
  return {
    id,
    shortDescription: { text },
    fullDescription: {
      text: `${text}. kindsmith judges manifests as the Kubernetes API server would.`,
    },
    help: {
      text: `The message says what to change. To accept it, add "# kindsmith-ignore: ${id}" to the line.`,
    },
  };
}

/** SARIF 2.1.0, which code scanning services read. Each code is a rule. */
export function sarif(
  _against?: string,
  describeRule: (id: string) => object = ruleOf,
): Reporter & { end(summary: object): string } {
  const findingsOf = findingLister();
  const pathOf = repositoryPaths();
  const codes = new Set<string>();
  return {
    countsValid: true,
    file: (_file, results) =>
      findingsOf(results)
        .map(([result, problem]) => {
          const { file = result.file, line, column, severity, code } = problem;
          const before = codes.size === 0 ? OPENING : ",";
          codes.add(code);
          const physicalLocation = {
            artifactLocation: { uri: uriOf(pathOf(file)) },
            region: { startLine: line, startColumn: column },
          };
          const entry = {
            ruleId: code,
            level: severity,
            message: { text: describe(result, problem) },
            locations: [{ physicalLocation }],
          };
          return `${before}\n      ${printableJson(entry)}`;
        })
        .join(""),
    end(summary: object) {
      const rules = [...codes].sort().map(describeRule);
      const tool = printableJson({ driver: { name: "kindsmith", version: ownVersion(), rules } });
      const rest = `"tool": ${tool},\n    "properties": ${printableJson({ summary })}`;
      return `${codes.size === 0 ? OPENING : "\n    "}],\n    ${rest}\n  }]\n}\n`;
    },
  };
}
