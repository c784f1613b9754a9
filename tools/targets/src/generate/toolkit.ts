import { readFileSync } from "node:fs";
import { join } from "node:path";
import { builtFolder } from "@kindsmith/core/install-paths";
import type { Toolkit } from "../kit/target.js";

function read<T>(name: string): T {
  return JSON.parse(
    readFileSync(join(builtFolder("vendor", import.meta.dirname), `${name}.json`), "utf8"),
  ) as T;
}

/** Reads what the build recorded of the sibling packages, so that none needs to be installed. */
export const toolkit: Toolkit = {
  rangeOf: (name) => read<Record<string, string>>("ranges")[name] as string,
  filesOf: (name) => read(`${name}-files`),
  dependenciesOf: (name) => read(`${name}-dependencies`),
};
