import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { sampleCrd, text } from "./crds.js";
import { scratch, writeFiles } from "./paths.js";
import { kindsmith, mustKindsmith } from "./run.js";

/** Git with none of the user's settings, and no way to reach another machine. */
const GIT_ENVIRONMENT = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_ALLOW_PROTOCOL: "file",
};

/** The text of a CRD whose spec has the given string fields. */
export const crdWith = (kind, ...fields) =>
  JSON.stringify(sampleCrd(kind, "acme.io", Object.fromEntries(fields.map((f) => [f, text]))));

export class GitRepository {
  constructor(readonly folder = scratch()) {
    this.git("init", "--initial-branch=main");
  }

  get url() {
    return pathToFileURL(this.folder).href;
  }

  git(...args) {
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    const env = { ...process.env, ...GIT_ENVIRONMENT };
    const options = { cwd: this.folder, env, stdio: "pipe", encoding: "utf8" };
    return execFileSync("git", [...identity, ...args], options).trim();
  }

  /** Commits the files, and puts the tag there, even if it has to move. */
  commit(files, tag) {
    writeFiles(this.folder, files);
    this.git("add", "--all");
    this.git("commit", "--allow-empty", "--message=Change");
    if (tag) this.git("tag", "--force", "--annotate", "--message=Release", tag);
    return this;
  }
}

/** A user's folder with a config, and a cache and Helm settings of its own. */
export class UserProject {
  readonly folder = scratch();
  readonly home = scratch();
  readonly redirected = [];
  readonly env = {
    ...process.env,
    ...GIT_ENVIRONMENT,
    KINDSMITH_CACHE: join(this.home, "cache"),
    KUBECONFIG: join(this.home, "kubeconfig"),
    HELM_CACHE_HOME: join(this.home, "helm"),
    HELM_CONFIG_HOME: join(this.home, "helm"),
    HELM_DATA_HOME: join(this.home, "helm"),
    DOCKER_CONFIG: join(this.home, "docker"),
  };

  /** @param packages each package's one source, by its name without the scope `@acme` */
  constructor(packages = {}) {
    this.configure(packages);
  }

  configure(sources) {
    const packages = Object.entries(sources).map(([name, source]) => ({
      name: `@acme/${name}`,
      sources: [source],
    }));
    this.write({ "kindsmith.config.json": JSON.stringify({ version: 1, out: "out", packages }) });
  }

  /** Makes git read a local repository whenever it is given the address. */
  redirect(address, repository) {
    if (!this.redirected.includes(address)) this.redirected.push(address);
    const index = this.redirected.indexOf(address);
    Object.assign(this.env, {
      GIT_CONFIG_COUNT: String(this.redirected.length),
      [`GIT_CONFIG_KEY_${index}`]: `url.${repository.url}.insteadOf`,
      [`GIT_CONFIG_VALUE_${index}`]: address,
    });
  }

  run(...args) {
    return kindsmith(args, { cwd: this.folder, env: this.env });
  }

  async must(...args) {
    return (await mustKindsmith(args, { cwd: this.folder, env: this.env })).stdout;
  }

  write(files) {
    writeFiles(this.folder, files);
  }

  read(path) {
    return readFileSync(join(this.folder, path), "utf8");
  }

  /** The declarations that were generated for a package's `acme.io/v1`. */
  types(name) {
    return this.read(`out/${name}/models/dist/acme.io/v1.d.ts`);
  }

  get pins() {
    return JSON.parse(this.read("kindsmith.lock")).sources.flatMap(({ pins }) => pins);
  }

  emptyCache() {
    rmSync(this.env.KINDSMITH_CACHE, { recursive: true, force: true });
  }

  /** Every file's content, to show that a command changed nothing. */
  state() {
    const paths = readdirSync(this.folder, { recursive: true });
    const files = paths.filter((path) => statSync(join(this.folder, path)).isFile());
    return Object.fromEntries(files.map((path) => [path, this.read(path)]));
  }

  /** Runs a command that must fail cleanly and change nothing, and returns its message. */
  async refuses(...args) {
    const before = JSON.stringify(this.state());
    const { status, stderr } = await this.run(...args);
    if (status !== 2 || /internal error/.test(stderr))
      throw new Error(`status ${status}: ${stderr}`);
    if (JSON.stringify(this.state()) !== before) throw new Error(`files changed: ${stderr}`);
    return stderr;
  }
}
