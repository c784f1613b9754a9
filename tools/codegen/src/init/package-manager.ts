import { existsSync, readFileSync } from "node:fs";
import type { Node } from "@kindsmith/core/sources/io/node";

/** The commands of a package manager, as scripts and workflows spell them. */
export interface PackageManager {
  name: "npm" | "pnpm" | "yarn" | "bun";
  exec: string;
  installLocked: string;
  updateLockfile: string;
  /** Installs more packages for one run of a workflow. */
  addTools: string;
  /** Installs the package manager itself, where there is only Node.js. */
  setUp?: string;
}

/** Only a folder with no lockfile goes by its manifest, or by what started this command. */
const MARKS = {
  pnpm: ["pnpm-lock.yaml", "pnpm-workspace.yaml"],
  bun: ["bun.lock", "bun.lockb"],
  yarn: ["yarn.lock"],
  npm: ["package-lock.json"],
};

/** The package manager that the current folder uses, or else the one that started this command. */
export function packageManagerHere(manifest: Node | undefined): PackageManager {
  const told = [manifest?.get("packageManager").text(), process.env.npm_config_user_agent].map(
    (text) => /^(\w+)[@/](\d+)/.exec(text ?? "") ?? [],
  );
  const [marked] =
    Object.entries(MARKS).find(([, files]) => files.some((file) => existsSync(file))) ?? [];
  const name = marked ?? told.find(([, each]) => each)?.[1];
  const major = told.find(([, each]) => each === name)?.[2];
  if (name === "pnpm") {
    return {
      name,
      exec: "pnpm exec",
      installLocked: "pnpm install --frozen-lockfile",
      updateLockfile: "pnpm install --lockfile-only",
      addTools: "pnpm add --save-dev --workspace-root",
      setUp: `npm install --global pnpm@${major ?? 10}`,
    };
  }
  if (name === "bun") {
    return {
      name,
      exec: "bun run",
      installLocked: "bun install --frozen-lockfile",
      updateLockfile: "bun install --lockfile-only",
      addTools: "bun add --dev",
      setUp: `npm install --global bun@${major ?? 1}`,
    };
  }
  if (name === "yarn") {
    const lockfile = marked ? readFileSync("yarn.lock", "utf8") : "";
    const isFirst = lockfile ? lockfile.includes("# yarn lockfile v1") : major === "1";
    return {
      name,
      exec: "yarn run",
      installLocked: `yarn install ${isFirst ? "--frozen-lockfile" : "--immutable"}`,
      updateLockfile: isFirst ? "yarn install" : "yarn install --mode update-lockfile",
      addTools: isFirst ? "yarn add --dev --ignore-workspace-root-check" : "yarn add --dev",
      setUp: `npm install --global --force ${isFirst ? "yarn@1" : `@yarnpkg/cli-dist@${major ?? 4}`}`,
    };
  }
  return {
    name: "npm",
    exec: "npx --no --",
    installLocked: "npm ci",
    updateLockfile: "npm install --package-lock-only --no-audit --no-fund",
    addTools: "npm install --no-save",
  };
}
