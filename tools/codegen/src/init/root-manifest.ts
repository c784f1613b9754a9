import type { Node } from "@kindsmith/core/sources/io/node";
import type { PackageManager } from "./package-manager.js";

/** The names under which the command is installed: from a tarball, and from a git URL. */
const OWN_NAMES = ["@kindsmith/codegen", "kindsmith"];

export function dependencyOn(manifest: Node | undefined, name: string): string | undefined {
  const sections = ["devDependencies", "dependencies"].map((key) => manifest?.get(key));
  return sections.map((section) => section?.get(name).text()).find(Boolean);
}

/** The name and the specifier by which a manifest depends on the command, if it does. */
export function ownDependency(manifest: Node | undefined): [string, string] | undefined {
  const name = OWN_NAMES.find((each) => dependencyOn(manifest, each));
  return name ? [name, dependencyOn(manifest, name) as string] : undefined;
}

export function scriptsFor(manager: PackageManager): Record<string, string> {
  return {
    generate: "kindsmith generate && kindsmith changeset",
    check: "kindsmith generate --check && kindsmith changeset --check",
    // A version can change what is generated: from 2.0.0 on, it is in a Go module's path.
    "release:version": `kindsmith changeset && changeset version && kindsmith generate && kindsmith changeset --baseline && ${manager.updateLockfile}`,
    "release:publish": "kindsmith publish",
  };
}

export interface ManifestNeeds {
  name: string;
  /** Patterns of folders. Empty for pnpm, which lists them in a file of its own. */
  workspaces: string[];
  scripts: Record<string, string>;
  devDependencies: Record<string, string>;
}

/** A root `package.json` with what it lacks added. No value that is there changes. */
export function completed(manifest: Node | undefined, needs: ManifestNeeds): object {
  const own = manifest?.object() ?? {};
  const members = (key: string) => (manifest?.find(key) ? manifest.get(key).object() : {});
  const lacking = (wanted: Record<string, string>, has: (name: string) => unknown) =>
    Object.fromEntries(Object.entries(wanted).filter(([name]) => !has(name)));
  const scripts = members("scripts");
  const devDependencies = Object.entries({
    ...members("devDependencies"),
    ...lacking(needs.devDependencies, (name) => dependencyOn(manifest, name)),
  }).sort(([a], [b]) => (a < b ? -1 : 1));
  const listed = manifest?.get("workspaces");
  const patterns = (listed?.isObject ? listed.get("packages") : listed)?.strings() ?? [];
  const packages = [...new Set([...patterns, ...needs.workspaces])];
  const workspaces = listed?.isObject ? { ...listed.object(), packages } : packages;
  return {
    // A manifest that has a name may be a package that its owner publishes.
    ...(own.name ? {} : { name: needs.name, private: true }),
    ...own,
    ...(packages.length > 0 ? { workspaces } : {}),
    scripts: { ...scripts, ...lacking(needs.scripts, (name) => Object.hasOwn(scripts, name)) },
    devDependencies: Object.fromEntries(devDependencies),
  };
}
