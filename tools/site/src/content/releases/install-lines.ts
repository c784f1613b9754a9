import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { portablePath } from "@kindsmith/core/paths";
import type { PackageHistory } from "./package-history";
import type { ProjectPackage } from "./package-note";

/**
 * How a package is named and installed in its language. A version in a manifest does not say that it
 * was published, and until then its name in a registry may be a stranger's. Its tag does say so.
 */
export interface Installer {
  name: string;
  /** The command for a release, if that was published. */
  fromRelease(version: string): string | undefined;
  /** The command for the package's folder as it is now, in a checkout of the repository. */
  fromCheckout?: string;
}

const NPM_TARGETS = ["models", "pulumi", "rest", "json-schema"];

export function npmInstaller(name: string, history?: PackageHistory): Installer {
  const isPublished = (tag: string) => history?.git.tags.has(tag) && !history.isPrivate;
  return {
    name,
    fromRelease: (version) =>
      isPublished(`${name}@${version}`) ? `npm install ${name}@${version}` : undefined,
  };
}

/**
 * Gives nothing for a user's own target, whose language is unknown.
 *
 * @param root the folder in which commands are run
 */
export function installerOf(own: ProjectPackage, root: string): Installer | undefined {
  const { target, name, folder = root, history } = own;
  if (NPM_TARGETS.includes(target)) return npmInstaller(name, history);
  const steps = portablePath(root, folder);
  const path = steps.startsWith("../") ? steps : `./${steps}`;
  // A folder that a shell would need quoted gets no line, and nor does one whose code no checkout has.
  const has = (file: string) => existsSync(join(folder, file));
  const isInCheckout = /^[\w./@-]+$/.test(path) && !history?.git.ignoresCode;

  if (target !== "go") {
    // Nothing in a repository says whether a wheel was uploaded.
    const fromCheckout = isInCheckout && has("pyproject.toml") ? `pip install ${path}` : undefined;
    const isPython = target === "python" || target === "pydantic";
    return isPython ? { name, fromRelease: () => undefined, fromCheckout } : undefined;
  }
  const text = has("go.mod") ? readFileSync(join(folder, "go.mod"), "utf8") : "";
  const module = /^module (\S+)/m.exec(text)?.[1];
  const bare = module?.replace(/\/v\d+$/, "");
  return {
    name: bare ?? name,
    fromCheckout: module && isInCheckout ? `go mod edit -replace ${module}=${path}` : undefined,
    fromRelease(version) {
      // That is the host of a module whose path nobody chose.
      if (!bare || bare.startsWith("example.com/")) return undefined;
      if (!history?.git.tags.has(`${history.git.prefix}v${version}`)) return undefined;
      // From version 2 on, a module's path ends in its major version.
      const major = Number.parseInt(version, 10);
      return `go get ${bare}${major >= 2 ? `/v${major}` : ""}@v${version}`;
    },
  };
}
