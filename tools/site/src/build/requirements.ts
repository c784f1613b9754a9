import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { ownFile } from "./own-files";

type Requirement = keyof typeof manifest.peerDependencies;

/** What the plugin needs beside the Docusaurus site that holds it. */
export const PLUGIN_NEEDS: Requirement[] = ["typedoc"];

/** What the command needs for HTML. These are large, so they are no dependencies of the command. */
export const SITE_NEEDS: Requirement[] = [
  "@docusaurus/core",
  "@docusaurus/faster",
  "@docusaurus/preset-classic",
  "react",
  "react-dom",
  ...PLUGIN_NEEDS,
];

/** The folder of a package, as Node finds it from this file or from the given one. */
export function packageFolder(name: string, from = ownFile("index.js")): string | undefined {
  // Not every package exports its manifest, so `resolve` would not do.
  const folder = (createRequire(from).resolve.paths(name) ?? [])
    .map((modules) => join(modules, name))
    .find((each) => existsSync(join(each, "package.json")));
  return folder && realpathSync(folder);
}

/** Says what to install, or nothing if all is there. */
export function missingRequirements(needs: Requirement[]): string | undefined {
  const missing = needs.filter((name) => !packageFolder(name));
  if (missing.length === 0) return undefined;
  // A caret is special in some shells, and npm saves the same range for `react@19`.
  const specs = missing.map(
    (name) => `${name}@${manifest.peerDependencies[name].replace(/^\^(0\.\d+|\d+).*/, "$1")}`,
  );
  return `the site needs packages that are not installed. Install them beside kindsmith:\n\n  npm install --save-dev ${specs.join(" ")}\n`;
}
