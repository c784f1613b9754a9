import { describe, findingLister, oneLine, type Reporter, summaryLine } from "./reporter.js";
import { repositoryPaths } from "./repository-paths.js";

const data = (text: string) => text.replaceAll("%", "%25");
const property = (text: string) => data(oneLine(text)).replace(/[:,]/g, encodeURIComponent);

/** GitHub Actions' workflow commands, which it shows beside the lines of a pull request. */
export function github(against: string): Reporter {
  const findingsOf = findingLister();
  const pathOf = repositoryPaths();
  return {
    countsValid: true,
    file: (_file, results) =>
      findingsOf(results)
        .map(([result, problem]) => {
          const { file = result.file, severity, line, column } = problem;
          const place = `file=${property(pathOf(file))},line=${line},col=${column}`;
          return `::${severity} ${place}::${data(describe(result, problem))}\n`;
        })
        .join(""),
    end: (summary) => summaryLine(summary, against),
  };
}
