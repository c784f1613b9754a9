import { isBuiltin } from "node:module";

const PACKAGE_NAME = /^(@[a-z0-9][a-z0-9._-]*\/)?[a-z0-9][a-z0-9._-]*$/;

/** Why npm would not take this name, if it would not. */
export function faultOfPackageName(name: string): string | undefined {
  const fault = (cause: string) => `${JSON.stringify(name)} cannot be the package's name: ${cause}`;
  if (!PACKAGE_NAME.test(name)) {
    return fault("use lower-case letters, digits, dots, hyphens and underscores, as in @acme/apis");
  }
  if (name.length > 214) return fault("npm allows 214 characters");
  return isBuiltin(name) || name === "node_modules" ? fault("Node.js has taken it") : undefined;
}

export function withoutScope(name: string): string {
  return name.replace(/^@[^/]*\//, "");
}
