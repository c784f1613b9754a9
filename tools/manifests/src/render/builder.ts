import { realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, sep } from "node:path";
import { cache } from "@kindsmith/core/cache";
import { formatPlace, InputError } from "@kindsmith/core/input-error";
import { sha256 } from "@kindsmith/core/sha256";
import type { Observer } from "@kindsmith/core/sources/observer";
import {
  inTemporaryFolder,
  runTool,
  ToolFailure,
  writeInto,
} from "@kindsmith/core/sources/run-tool";
import { NotBuilt } from "../coverage.js";

/** Files by their paths, with forward slashes. */
export type Files = Map<string, Uint8Array | string>;

type Tool = "helm" | "kustomize";

const FAILURES = { helm: "cannot render the chart", kustomize: "cannot build this folder" };

/** The program ran and refused. The paths in its words are those of the files that it was given. */
export class BuildFailure extends Error {}

/**
 * Runs the user's `helm` and `kustomize`, one for each processor at a time. Each run sees only a copy
 * of its inputs, so what it prints can be kept under their digest.
 */
export class Builder {
  private readonly versions = new Map<Tool, Promise<string>>();
  private readonly outputs = new Map<string, Promise<Uint8Array>>();
  private readonly waiting: (() => void)[] = [];
  private free = availableParallelism();

  /** @param needsTools whether a missing program is an error, and not only a gap */
  constructor(
    private readonly needsTools: boolean,
    private readonly observer: Observer,
  ) {}

  /** @param tools the program to run, and then any that it runs itself */
  async run(
    tools: [Tool, ...Tool[]],
    args: string[],
    files: Files,
    label: string,
  ): Promise<Uint8Array> {
    const versions = await Promise.all(tools.map((tool) => this.versionOf(tool, label)));
    const digests = [...files].map(([path, content]) => [path, sha256(content)]);
    const digest = sha256(JSON.stringify([versions, args, digests]));
    const make = async () => {
      const kept = cache.get<Uint8Array>(["build", digest]);
      if (kept) return kept;
      const output = await this.inTurn(() => this.runOnCopy(tools[0], args, files, label));
      cache.set(["build", digest], output);
      return output;
    };
    const output = this.outputs.get(digest) ?? make();
    this.outputs.set(digest, output);
    return output;
  }

  async inTurn<T>(work: () => Promise<T>): Promise<T> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.free++;
    }
  }

  /** @throws {@link MissingTool} or {@link NotBuilt} if the program is not installed */
  versionOf(tool: Tool, label: string): Promise<string> {
    const ask = async () => {
      try {
        return (
          await runTool(tool, ["version"], { label, failure: FAILURES[tool] })
        ).stdout.toString();
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (this.needsTools) throw new MissingTool(error.message);
        throw new NotBuilt(tool === "helm" ? "noHelm" : "noKustomize");
      }
    };
    const version = this.versions.get(tool) ?? ask();
    this.versions.set(tool, version);
    return version;
  }

  private runOnCopy(tool: Tool, args: string[], files: Files, label: string): Promise<Uint8Array> {
    this.observer.onProgress?.(`Building ${label}`);
    return inTemporaryFolder(async (folder) => {
      const cwd = realpathSync(folder);
      for (const [path, content] of files) writeInto(cwd, path, content);
      // What needs the network has been fetched before, and no build is about the user's own cluster.
      const env = {
        ...process.env,
        GIT_ALLOW_PROTOCOL: "none",
        HELM_NAMESPACE: "default",
        KUBECONFIG: join(cwd, "no-cluster"),
      };
      try {
        return (await runTool(tool, args, { label, failure: FAILURES[tool], cwd, env })).stdout;
      } catch (error) {
        if (!(error instanceof ToolFailure)) throw error;
        const words = error.message.slice(formatPlace({ file: label }).length + 2);
        throw new BuildFailure(withoutQuotations(words).replaceAll(cwd + sep, ""));
      }
    });
  }
}

/** Kustomize quotes a generator's entries and whole patches, either of which may be for a Secret. */
function withoutQuotations(words: string): string {
  return words
    .replace(/literal sources \[.*?(, expected key=value|$)/s, "a literal is not valid$1")
    .replace(/line \[[\d ]*\] has invalid utf8 bytes.*/s, "a line is not UTF-8")
    .replace(
      / with config: `.*`(?=:)|^[^`]*\n\s*`(?=:)/s,
      (text) => /^.*?says:/.exec(text)?.[0] ?? "",
    )
    .replace(/\[patch: ".*/s, "a patch in the kustomization");
}

/** Ends the whole run, where other errors end one build. */
export class MissingTool extends InputError {}
