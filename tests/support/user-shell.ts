import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { root, writeFiles } from "./paths.js";
import { mustRun, run } from "./run.js";

/** Outside the repository, so that nothing resolves to the checkout. */
export const home = mkdtempSync(join(tmpdir(), "kindsmith-user-"));
afterAll(() => rmSync(home, { recursive: true, force: true }));

// `npm run` describes the checkout in variables that a user's shell does not have.
const FROM_NPM = /^(npm_(package|lifecycle|command|config_(local_prefix|user_agent))|INIT_CWD)/;

/** A user's shell in a new folder. Git has none of the machine's settings, and reads only files. */
export class UserShell {
  readonly env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !FROM_NPM.test(name))),
    PATH: process.env.PATH.split(":")
      .filter((folder) => !folder.endsWith("node_modules/.bin"))
      .join(":"),
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_update_notifier: "false",
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ALLOW_PROTOCOL: "file",
    GIT_AUTHOR_NAME: "test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "test",
    GIT_COMMITTER_EMAIL: "test@example.com",
    KINDSMITH_CACHE: join(home, "cache"),
    KUBECONFIG: join(home, "kubeconfig"),
    HELM_CACHE_HOME: join(home, "helm"),
    HELM_CONFIG_HOME: join(home, "helm"),
    HELM_DATA_HOME: join(home, "helm"),
  };
  readonly cwd;

  constructor(name, files = {}) {
    this.cwd = join(home, name);
    mkdirSync(this.cwd);
    this.write(files);
  }

  run = (script) => run("bash", ["--norc", "-ec", script], { cwd: this.cwd, env: this.env });
  must = async (script) =>
    (await mustRun("bash", ["--norc", "-ec", script], { cwd: this.cwd, env: this.env })).stdout;
  read = (path) => readFileSync(join(this.cwd, path), "utf8");
  json = (path) => JSON.parse(this.read(path));

  write(files) {
    writeFiles(this.cwd, files);
  }

  /** Sends the scope `@acme` to a registry on loopback. */
  useRegistry({ url }) {
    this.write({ ".npmrc": `@acme:registry=${url}\n${url.slice(5)}:_authToken=test\n` });
  }
}

/** Packs some of our packages into a folder, and returns the tarballs' paths. */
export async function pack(folder, ...names) {
  mkdirSync(folder, { recursive: true });
  const workspaces = names.map((name) => `--workspace=@kindsmith/${name}`);
  await mustRun("npm", ["pack", "--pack-destination", folder, ...workspaces], { cwd: root });
  return readdirSync(folder).map((name) => join(folder, name));
}
