import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { ProjectPackage } from "./package-note";

/** How a package is named and installed in its language. */
export interface Installer {
  name: string;
  /** The command for a release. Without a version, it is for the latest one. */
  fromRelease(version: string | undefined): string;
  /** The command for a folder that `kindsmith generate` wrote. */
  fromFolder(folder: string): string;
  /** What else the reader must do for `fromRelease` to work. */
  condition?: string;
}

const NPM_TARGETS = ["models", "pulumi", "rest", "json-schema"];

const IN_CHECKOUT = "it installs from a built checkout";

export function npmInstaller(name: string): Installer {
  return {
    name,
    fromRelease: (version = "latest") => `npm install ${name}@${version}`,
    fromFolder: (folder) => `npm install ${folder}`,
  };
}

/**
 * Gives nothing for a user's own target, whose language is unknown.
 *
 * @param root the folder in which commands are run
 */
export function installerOf(own: ProjectPackage, root: string): Installer | undefined {
  const { target, name, folder } = own;
  const steps = relative(root, folder ?? root).replaceAll("\\", "/");
  const path = steps.startsWith("../") ? steps : `./${steps}`;
  const inCheckout = (name: string, fromFolder: Installer["fromFolder"]): Installer => ({
    name,
    fromFolder,
    fromRelease: () => fromFolder(/^[\w./@-]+$/.test(path) ? path : JSON.stringify(path)),
    condition: IN_CHECKOUT,
  });

  if (NPM_TARGETS.includes(target)) return npmInstaller(name);
  // A release uploads no wheel by itself, so the name may be a stranger's in a package index.
  if (target === "python") return inCheckout(name, (folder) => `pip install ${folder}`);
  if (target !== "go") return undefined;

  const module = folder && goModuleIn(folder);
  if (!module) return inCheckout(name, (folder) => `go work init . ${folder}`);
  const fromFolder = (folder: string) => `go mod edit -replace ${module}=${folder}`;
  // This is the host of a module whose path nobody chose.
  if (module.startsWith("example.com/")) return inCheckout(module, fromFolder);
  return {
    name: withoutMajor(module),
    fromFolder,
    fromRelease: (version) => goGet(module, version),
  };
}

function goModuleIn(folder: string): string | undefined {
  const file = join(folder, "go.mod");
  return existsSync(file) ? /^module (\S+)/m.exec(readFileSync(file, "utf8"))?.[1] : undefined;
}

function withoutMajor(module: string): string {
  return module.replace(/\/v\d+$/, "");
}

/** From version 2 on, a module's path ends in its major version. */
function goGet(module: string, version: string | undefined): string {
  if (!version) return `go get ${module}@latest`;
  const major = Number.parseInt(version, 10);
  return `go get ${withoutMajor(module)}${major >= 2 ? `/v${major}` : ""}@v${version}`;
}
