import { CAUSES } from "../coverage.js";
import type { Result, Summary } from "../result.js";
import { describe, lineOf, oneLine, type Reporter, skippedLine, titleOf } from "./reporter.js";

const xml = (text: string) =>
  text
    .replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

const attribute = (text: string) => `"${xml(oneLine(text))}"`;

function outcomeOf({ status, problems }: Result): "error" | "failure" | "skipped" | undefined {
  if (status === "unreadable") return "error";
  if (problems.some(({ severity }) => severity === "error")) return "failure";
  return status === "unknown-kind" ? "skipped" : undefined;
}

function testCase(result: Result): string {
  const { file, line, problems } = result;
  const name = attribute(titleOf(result) || `line ${line}`);
  const start = `    <testcase name=${name} classname=${attribute(file)} file=${attribute(file)} line="${line}"`;
  const outcome = outcomeOf(result);
  if (!outcome && problems.length === 0) return `${start}/>\n`;
  const first = problems.find(({ severity }) => severity === "error");
  const message = outcome
    ? ` message=${attribute(first ? describe(result, first) : "no schema")}`
    : "";
  const lines = xml(problems.map((problem) => lineOf(result, problem)).join(""));
  const tag = outcome ?? "system-out";
  return `${start}>\n      <${tag}${message}>${lines}</${tag}>\n    </testcase>\n`;
}

/** A skipped case for each build and template that was not checked. An object has its own case. */
function gapsSuite({ coverage }: Summary): string {
  const cases = (coverage?.gaps ?? [])
    .filter(({ cause }) => cause !== "noSchema" && cause !== "failed")
    .flatMap(({ cause, names }) =>
      names.map(
        (name) =>
          `    <testcase name=${attribute(name)}><skipped message=${attribute(CAUSES[cause][1])}/></testcase>\n`,
      ),
    );
  if (cases.length === 0) return "";
  const counts = `tests="${cases.length}" failures="0" errors="0" skipped="${cases.length}"`;
  return `  <testsuite name="Not checked" ${counts}>\n${cases.join("")}  </testsuite>\n`;
}

/** JUnit XML: a suite per file, and a case per object. */
export function junit(against: string): Reporter {
  let opening = `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name=${attribute(`kindsmith validate, ${against}`)}>\n`;
  const opened = (text: string) => {
    const whole = opening + text;
    opening = "";
    return whole;
  };
  return {
    file(file, results) {
      const count = (outcome: string) =>
        results.filter((each) => outcomeOf(each) === outcome).length;
      const counts = `tests="${results.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
      const cases = results.map(testCase).join("");
      return opened(`  <testsuite name=${attribute(file)} ${counts}>\n${cases}  </testsuite>\n`);
    },
    end(summary) {
      const skipped = summary.skipped ? `  <!-- ${skippedLine(summary).trim()} -->\n` : "";
      return opened(`${gapsSuite(summary)}${skipped}</testsuites>\n`);
    },
  };
}
