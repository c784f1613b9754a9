import { resolve } from "node:path";
import { compact } from "../model/compact.js";
import type { Node } from "../sources/io/node.js";
import schema from "./config.schema.json" with { type: "json" };
import { checkKeys, optional, word, words } from "./fields.js";
import { readApi } from "./sources.js";

/** The `validate` section of a config, with its paths made absolute. */
export interface ValidateSettings {
  /** The files and folders to check when the command names none. */
  paths: string[];
  /** API arguments whose custom kinds count, beside those of the config's sources. */
  crds?: string[];
  render?: boolean;
  /** Globs, which start at the config's folder. */
  exclude?: string[];
  skipKinds?: string[];
  /** The values of Flux's variables. An empty object switches substitution on too. */
  variables?: Record<string, string>;
  ignoreUnknownKinds?: boolean;
  failOn?: "error" | "warning";
}

const VARIABLE_NAME = new RegExp(
  schema.properties.validate.properties.variables.propertyNames.pattern,
);

export function readValidate(section: Node, folder: string): ValidateSettings {
  checkKeys(section, schema.properties.validate);
  const list = (name: string, read = word) =>
    optional(section.get(name), (node) => node.items().map(read));
  return compact({
    paths: (optional(section.get("paths"), words) ?? ["."]).map((path) => resolve(folder, path)),
    crds: list("crds", (node) => readApi(node, folder)),
    render: section.get("render").flag(),
    exclude: list("exclude"),
    skipKinds: list("skipKinds"),
    variables: optional(section.get("variables"), readVariables),
    ignoreUnknownKinds: section.get("ignoreUnknownKinds").flag(),
    failOn: section.get("failOn").choice("error", "warning"),
  });
}

function readVariables(variables: Node): Record<string, string> {
  return Object.fromEntries(
    variables.entries().map(([name, value]) => {
      if (!VARIABLE_NAME.test(name)) value.fail("a variable's name has letters, digits and _");
      return [name, value.string()];
    }),
  );
}
