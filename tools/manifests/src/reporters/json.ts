import { printableJson } from "@kindsmith/core/printable";
import type { Reporter } from "./reporter.js";

/** One JSON object, with a line per resource. */
export function json(): Reporter {
  const opening = '{\n  "version": 1,\n  "resources": [';
  let started = false;
  return {
    file(_file, results) {
      if (results.length === 0) return "";
      const before = started ? "," : opening;
      started = true;
      return before + results.map((result) => `\n    ${printableJson(result)}`).join(",");
    },
    end: (summary) =>
      `${started ? "\n  " : opening}],\n  "summary": ${printableJson(summary)}\n}\n`,
  };
}
