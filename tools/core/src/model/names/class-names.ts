import type { TypeDef } from "../api.js";
import { groupBy } from "../collections.js";
import { groupOf, splitGroupVersion } from "../query.js";
import settledNames from "./settled-names.json" with { type: "json" };
import { pascalCase, versionPrefix } from "./words.js";

/** By module, the class names of every built-in type that was ever embedded. It only grows. */
export type SettledNames = Record<string, Record<string, string>>;

export function plainClassName(module: string, name: string): string {
  return versionPrefix(splitGroupVersion(module).version) + name;
}

/**
 * Names the built-in types' classes. A settled type keeps its name. A newcomer takes its group as
 * a prefix when its plain name is, or was, another group's too.
 */
export function nameBuiltInClasses(types: TypeDef[], settled: SettledNames = settledNames): void {
  const taken = new Set<string>();
  for (const [module, names] of Object.entries(settled)) {
    for (const [name, className] of Object.entries(names)) {
      taken.add(className).add(plainClassName(module, name));
    }
  }
  const newcomers: TypeDef[] = [];
  for (const type of types) {
    const names = settled[type.module];
    if (names && Object.hasOwn(names, type.name)) type.className = names[type.name] as string;
    else newcomers.push(type);
  }
  for (const [plain, rivals] of groupBy(newcomers, (t) => plainClassName(t.module, t.name))) {
    for (const type of rivals) {
      const group = groupOf(type.module);
      const choices = [pascalCase(group.split(".")[0] ?? "") + plain, pascalCase(group) + plain];
      if (rivals.length === 1) choices.unshift(plain);
      type.className = choices.find((name) => !taken.has(name)) ?? `${choices.at(-1)}_`;
      taken.add(type.className);
    }
  }
}
