import { isAbsolute, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "@kindsmith/core/input-error";
import type { OutputFile } from "@kindsmith/core/output/output-file";
import { Node } from "@kindsmith/core/sources/io/node";
import { checkFiles } from "./check-files.js";
import type { Example } from "./kit/example.js";
import type { PackagePlan, Target } from "./kit/target.js";

/** Every file of the package that a target makes of a plan. */
export async function runTarget(target: Target, plan: PackagePlan): Promise<OutputFile[]> {
  const files = [...(await target.emit(plan)), ...((await target.packaging?.(plan)) ?? [])];
  checkFiles(target.name, files);
  // Changesets keeps a package's version in its package.json, whatever its language.
  if (target.surface && !files.some(({ path }) => path === "package.json")) {
    const manifest = { name: plan.name, version: plan.version, private: true };
    files.push({ path: "package.json", content: `${JSON.stringify(manifest, null, 2)}\n` });
  }
  return files;
}

/**
 * A user's target, made safe to call: it works on its own copy of the APIs, and what it throws or
 * wrongly returns becomes an error that names it.
 */
export function guarded(target: Target): Target {
  const { name, options, holds, emit, packaging, surface, example } = target;
  const failure = (error: unknown) =>
    new InputError(`the target ${name} failed: ${describeThrown(error)}`);
  const guard =
    <T>(hook: (plan: PackagePlan) => T | Promise<T>) =>
    async (plan: PackagePlan): Promise<T> => {
      try {
        return await settled(hook.call(target, { ...plan, apis: structuredClone(plan.apis) }));
      } catch (error) {
        throw failure(error);
      }
    };
  const guardFiles = (hookName: string, hook: Target["emit"]) => async (plan: PackagePlan) =>
    readFiles(new Node(await guard(hook)(plan), { file: `the result of ${name}'s ${hookName}` }));
  return {
    name,
    options,
    holds,
    emit: guardFiles("emit", emit),
    packaging: packaging && guardFiles("packaging", packaging),
    surface: surface && guard(surface),
    example:
      example &&
      ((objects, width, isFile) => {
        try {
          const result = example.call(target, objects, width, isFile);
          return result && readExample(new Node(result, { file: "its example" }));
        } catch (error) {
          throw failure(error);
        }
      }),
  };
}

/** An error's message, and the line of the user's code that it came from. */
export function describeThrown(error: unknown): string {
  const { name, message = error, stack = "" } = Object(error);
  // The target may have its own copy of the kit, and so of the class.
  if (name === "InputError") return String(message);
  const ours = fileURLToPath(new URL(".", import.meta.url));
  const frame = framesOf(String(stack)).find(({ file }) => !file.startsWith(ours));
  const place = frame ? ` (${relative(".", frame.file)}:${frame.line})` : "";
  return `${typeof message === "string" ? message : "it threw something that is no error"}${place}`;
}

/** The frames that are in files. V8 gives a URL for an ES module, and a path for CommonJS. */
function framesOf(stack: string): { file: string; line: string }[] {
  return stack.split("\n").flatMap((text) => {
    const [, where = "", line = ""] =
      /^\s+at .*? \((.+):(\d+):\d+\)$/.exec(text) ??
      /^\s+at (?:async )?(.+):(\d+):\d+$/.exec(text) ??
      [];
    const file = where.startsWith("file://") ? fileURLToPath(where) : where;
    return isAbsolute(file) ? [{ file, line }] : [];
  });
}

/** Fails where Node would otherwise exit in silence, with nothing left that could end the wait. */
function settled<T>(result: T | Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new InputError("it returned a promise that never settles"));
    process.once("beforeExit", giveUp);
    Promise.resolve(result)
      .then(resolve, reject)
      .finally(() => process.off("beforeExit", giveUp));
  });
}

function readExample(result: Node): Example {
  const text = (key: string) => result.get(key).string();
  return { label: text("label"), language: text("language"), code: text("code") };
}

function readFiles(result: Node): OutputFile[] {
  if (!Array.isArray(result.value)) result.expected("a list of { path, content }");
  return result.items().map((file) => {
    if (!file.isObject) file.expected("{ path, content }");
    return { path: file.get("path").string(), content: file.get("content").string() };
  });
}
