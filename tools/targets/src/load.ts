import { existsSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isTargetPath, TARGET_PATTERN } from "@kindsmith/core/config/target-names";
import { InputError } from "@kindsmith/core/input-error";
import { didYouMean } from "@kindsmith/core/suggest";
import { isTargetName, TARGETS } from "./built-in.js";
import { checkDefinition } from "./check-definition.js";
import type { Target } from "./kit/target.js";
import { describeThrown, guarded } from "./run.js";

/** What people call the built-in targets' languages, where that is not the target's name. */
const LANGUAGES = new Map([
  ["typescript", "models"],
  ["ts", "models"],
  ["javascript", "models"],
  ["js", "models"],
  ["golang", "go"],
  ["py", "python"],
]);

/**
 * Loads targets, each once. A string is a built-in target's name, a module's path or a package's
 * name.
 *
 * @param configFile packages are looked for from this file's folder, or else from the current one
 */
export async function loadTargets(
  wanted: readonly (string | Target)[],
  configFile?: string,
): Promise<Target[]> {
  const byName = new Map<string, { target: Target; definition: unknown }>();
  for (const each of wanted) {
    const builtIn = typeof each === "string" && isTargetName(each) ? TARGETS[each] : undefined;
    const definition = await (builtIn?.() ?? definitionOf(each, configFile));
    const target = builtIn
      ? (definition as Target)
      : guarded(checkDefinition(definition, labelOf(each)));
    const rival = byName.get(target.name);
    if (rival && rival.definition !== definition) {
      throw new InputError(`two targets are named ${target.name}, and would share one folder`);
    }
    byName.set(target.name, { target, definition });
  }
  if (byName.size === 0) throw new InputError("no target is named");
  return [...byName.values()].map(({ target }) => target);
}

async function definitionOf(wanted: string | Target, configFile?: string): Promise<unknown> {
  if (typeof wanted !== "string") return wanted;
  const url = isTargetPath(wanted) ? fileUrl(wanted) : await packageUrl(wanted, configFile);
  try {
    const exported = (await import(url)).default;
    // TypeScript compiles `export default` to a member of a CommonJS module's exports.
    return exported?.__esModule ? exported.default : exported;
  } catch (error) {
    const { code, message } = Object(error);
    const lacksKit = code === "ERR_MODULE_NOT_FOUND" && message.includes("'@kindsmith/codegen'");
    const cause = lacksKit
      ? "it imports @kindsmith/codegen, which is not installed beside it"
      : describeThrown(error);
    throw new InputError(`this target cannot be loaded: ${cause}`, { file: labelOf(wanted) });
  }
}

function fileUrl(path: string): string {
  const place = { file: labelOf(path) };
  if (!existsSync(path)) throw new InputError("no such file, so no target to load", place);
  if (statSync(path).isDirectory()) {
    throw new InputError("is a folder; name the module that exports the target", place);
  }
  return pathToFileURL(path).href;
}

async function packageUrl(name: string, configFile?: string): Promise<string> {
  // Node 20 cannot resolve an import from another module's place without a flag.
  const { moduleResolve } = await import("import-meta-resolve");
  const here = join(process.cwd(), "kindsmith");
  // The compiler is installed with kindsmith, so it would always be found.
  const mayBePackage = TARGET_PATTERN.test(name) && name !== "typescript";
  for (const from of mayBePackage ? [configFile ?? [], here].flat() : []) {
    try {
      const url = moduleResolve(name, pathToFileURL(resolve(from)), new Set(["node", "import"]));
      if (url.protocol === "file:") return url.href;
    } catch (error) {
      if (String(Object(error).message).startsWith("Cannot find package")) continue;
      throw new InputError(`this target cannot be loaded: ${Object(error).message}`, {
        file: name,
      });
    }
  }
  const builtIn = Object.keys(TARGETS);
  const choose = (others: string) => `; choose ${builtIn.join(", ")}, ${others}`;
  const ofLanguage = LANGUAGES.get(name.toLowerCase());
  const advice =
    existsSync(name) && !ofLanguage
      ? choose(`or write ./${name} for the file`)
      : didYouMean(ofLanguage ?? name, builtIn) ||
        choose("a path such as ./my-target.mjs, or an installed package");
  throw new InputError(`${JSON.stringify(name)} is no target${advice}`);
}

function labelOf(wanted: string | Target): string {
  if (typeof wanted !== "string") return "targets";
  return isAbsolute(wanted) ? relative(".", wanted) : wanted;
}
