import { existsSync } from "node:fs";
import type { Node } from "@kindsmith/core/sources/io/node";

/** The commands of a package manager, as scripts and workflows spell them. */
export interface PackageManager {
  name: "npm" | "pnpm";
  exec: string;
  installLocked: string;
  updateLockfile: string;
  /** Installs more packages for one run of a workflow. */
  addTools: string;
  /** The lines of a workflow that install the package manager itself. */
  setUpStep: string;
}

/** pnpm if the current folder uses it or it started this command, and otherwise npm. */
export function packageManagerHere(manifest: Node | undefined): PackageManager {
  const declared = manifest?.get("packageManager").text();
  const usesPnpm =
    existsSync("pnpm-lock.yaml") ||
    existsSync("pnpm-workspace.yaml") ||
    (!existsSync("package-lock.json") &&
      (declared ?? process.env.npm_config_user_agent)?.startsWith("pnpm"));
  if (!usesPnpm) {
    return {
      name: "npm",
      exec: "npx --no --",
      installLocked: "npm ci",
      updateLockfile: "npm install --package-lock-only --no-audit --no-fund",
      addTools: "npm install --no-save",
      setUpStep: "",
    };
  }
  // The action refuses a version of its own beside one in package.json.
  const running = /^pnpm\/(\d+)/.exec(process.env.npm_config_user_agent ?? "")?.[1] ?? "10";
  const version = declared ? "" : `        with:\n          version: ${running}\n`;
  return {
    name: "pnpm",
    exec: "pnpm exec",
    installLocked: "pnpm install --frozen-lockfile",
    updateLockfile: "pnpm install --lockfile-only",
    addTools: "pnpm add --save-dev --workspace-root",
    setUpStep: `      - uses: pnpm/action-setup@v6\n${version}`,
  };
}
