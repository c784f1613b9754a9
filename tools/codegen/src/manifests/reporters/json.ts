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
      return before + results.map((result) => `\n    ${JSON.stringify(result)}`).join(",");
    },
    end: (summary) =>
      `${started ? "\n  " : opening}],\n  "summary": ${JSON.stringify(summary)}\n}\n`,
  };
}
