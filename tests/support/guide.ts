// Two ways to follow a guide: `followGuide` does all of it, and `openGuide` hands its commands to a
// test that has to step in between them.
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect } from "vitest";
import { blocksOf } from "./manual.js";
import { root, scratch, writeFiles } from "./paths.js";
import { mustRun, run } from "./run.js";

/** Gives a folder the command, where `npx` looks for it. */
export function installCommand(folder) {
  writeFiles(folder, { "package.json": "{}", "node_modules/.bin/.keep": "" });
  symlinkSync(
    join(root, "tools/codegen/bin/kindsmith.js"),
    join(folder, "node_modules/.bin/kindsmith"),
  );
}

/** An ellipsis in a page's output stands for any text on that line. */
const patternOf = (text) =>
  new RegExp(`^${text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("…", ".*")}$`);

/**
 * Does what a guide says: saves each block that has a title, and runs each `sh` block. A `text`
 * block after one is its output, and the commands must fail exactly if that shows an error.
 *
 * @returns how many blocks were run
 */
export async function followGuide(page, options) {
  const blocks = blocksOf(page);
  let count = 0;
  for (const [index, { language, title, body }] of blocks.entries()) {
    if (title) writeFiles(options.cwd, { [title]: body });
    if (language !== "sh") continue;
    const { language: next, body: output } = blocks[index + 1] ?? {};
    const { status, stdout, stderr } = await run("bash", ["-eo", "pipefail", "-c", body], options);
    if (next === "text") expect(stdout, body + stderr).toMatch(patternOf(output));
    const fails = next === "text" && /: (error|breaks): /.test(output);
    expect(status, body + stdout + stderr).toBe(fails ? 1 : 0);
    count++;
  }
  return count;
}

/** A reader's folder, with each code block of the page that has a title saved under that title. */
export function openGuide(page) {
  const blocks = blocksOf(page);
  const files = Object.fromEntries(
    blocks.filter(({ title }) => title).map(({ title, body }) => [title, body]),
  );
  const folder = scratch({ ...files, "package.json": "{}" });
  const PATH = [join(root, "node_modules/.bin"), process.env.PATH].join(delimiter);

  /** Runs one of the page's commands, and gives its output. The repository stands in for npm. */
  async function runCommand(command) {
    const [, local] = /^npm install (\.\S+)$/.exec(command) ?? [];
    if (local) {
      const { name } = JSON.parse(readFileSync(join(folder, local, "package.json"), "utf8"));
      const link = join(folder, "node_modules", name);
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(join(folder, local), link);
    }
    if (command.startsWith("npm install")) return "";
    const options = { cwd: folder, env: { ...process.env, PATH } };
    return (await mustRun("sh", ["-c", command.replace(/^npx /, "")], options)).stdout;
  }

  const commands = blocks
    .filter(({ language }) => language === "sh")
    .flatMap(({ body }) => body.trim().split("\n"));
  return { folder, commands, run: runCommand };
}
