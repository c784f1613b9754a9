import { dirname, relative, resolve } from "node:path";
import * as v from "valibot";
import { checkFormatVersion } from "../sources/io/format-version.js";
import { readJsonObject } from "../sources/io/json-file.js";
import type { Node } from "../sources/io/node.js";
import { type Config, configIn } from "./config.js";
import { nearestConfig } from "./find.js";

/**
 * Reads the given config file, or else the nearest `kindsmith.config.json` at or above here.
 *
 * @throws {@link InputError} with the line and the cause, when the file is not a valid config
 */
export function loadConfig(path?: string): Config | undefined {
  const file = path ? resolve(path) : nearestConfig(process.cwd());
  return file ? readConfig(readJsonObject(path ?? relative(".", file)), file) : undefined;
}

/** Reads a config's JSON, and fails with the place of its first fault. */
export function readConfig(root: Node, file: string): Config {
  checkFormatVersion(root);
  const result = v.safeParse(configIn(dirname(file)), root.value, { abortEarly: true });
  if (result.success) {
    const { $schema: _schema, version: _version, ...settings } = result.output;
    return { file, ...settings };
  }
  const [{ path = [], message }] = result.issues;
  const node = path.reduce(
    (parent, { key }) =>
      typeof key === "number" ? (parent.items()[key] as Node) : parent.get(key as string),
    root,
  );
  const [, expected] = /^expected (.*)/.exec(message) ?? [];
  return expected ? node.expected(expected) : node.fail(message);
}
