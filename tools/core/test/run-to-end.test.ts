import { expect, test } from "vitest";
import { runToEnd } from "../src/sources/run-to-end.js";

const node = (code, args = [], options = {}) =>
  runToEnd(process.execPath, ["-e", code, ...args], options);

test("a program gets its input and its arguments as they are", async () => {
  const code =
    "process.stdin.pipe(process.stdout); console.error(process.argv[1]); process.exitCode = 3";
  const { status, stdout, stderr } = await node(code, ['a "b" & $c %d%'], { input: "é" });
  expect([status, stdout.toString(), stderr.trim()]).toEqual([3, "é", 'a "b" & $c %d%']);
});

test("one that takes too long is stopped, and one that is missing is an error", async () => {
  expect((await node("setInterval(() => {}, 1000)", [], { seconds: 0.1 })).status).toBe("too-slow");
  await expect(runToEnd("kindsmith-lacks-this", [], {})).rejects.toMatchObject({ code: "ENOENT" });
});
