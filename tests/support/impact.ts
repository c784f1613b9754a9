import { expect } from "vitest";
import { kindsmith } from "./run.js";

/** Runs the command, and gives its status and its report. */
export async function impact(cwd, args) {
  const { status, stdout, stderr } = await kindsmith(["impact", ...args, "--format=json"], { cwd });
  expect(stdout, stderr).not.toBe("");
  return { status, ...JSON.parse(stdout) };
}

/** Each line that ends in a comment such as `breaks field-removed` has that finding, and no other has any. */
export function expectMarked(files, findings) {
  const marked = Object.entries(files).flatMap(([file, text]) =>
    text.split("\n").flatMap((line, index) => {
      const [, marks] = /(?:\/\/|#) ((?:breaks|may-break) [^\r]*)/.exec(line) ?? [];
      return marks?.split(", ").map((mark) => `${file}:${index + 1} ${mark}`) ?? [];
    }),
  );
  const found = findings.map((f) => `${f.file}:${f.line} ${f.verdict} ${f.change}`);
  expect([...new Set(found)].sort()).toEqual(marked.sort());
}
