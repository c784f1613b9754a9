// Finds a workspace's files as Node finds its package, so that no build names another's folder.
import { readFileSync } from "node:fs";

/** @type {(name: string, path: string) => URL} */
const fileOf = (name, path) =>
  new URL(path, import.meta.resolve(`@kindsmith/${name}/package.json`));

/** @param {string} name */
export const distOf = (name) => fileOf(name, "dist/");

/** @param {string} name */
export const manifestOf = (name) => JSON.parse(readFileSync(fileOf(name, "package.json"), "utf8"));
