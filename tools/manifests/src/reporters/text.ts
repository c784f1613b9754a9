import { findingLister, lineOf, type Reporter, summaryLine } from "./reporter.js";

/** A line per problem. A file that cannot be read is left to standard error. */
export function text(against: string): Reporter {
  const findingsOf = findingLister();
  return {
    countsValid: true,
    file: (_file, results) =>
      findingsOf(results.filter(({ status }) => status !== "unreadable"))
        .map(([result, problem]) => lineOf(result, problem))
        .join(""),
    end: (summary) => summaryLine(summary, against),
  };
}
