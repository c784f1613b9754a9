import { displayUrl } from "@kindsmith/core/sources/io/address";
import type { Lock } from "@kindsmith/core/sources/lock/lock";
import type { Observer } from "@kindsmith/core/sources/observer";
import type { OpenContext } from "@kindsmith/core/sources/opened";
import { inTemporaryFolder, writeInto } from "@kindsmith/core/sources/run-tool";
import type { HelmSource } from "@kindsmith/core/sources/source";
import { NotBuilt } from "../coverage.js";
import type { Builder } from "./builder.js";

export type RemoteChart = Pick<HelmSource, "helm" | "chart" | "version" | "plainHttp">;

/** An address with a host. Git takes any other for a repository on this machine, or for a program. */
const ON_THE_NETWORK = /^((https?|ssh|git):\/\/|(?!file:)([\w.-]+@)?\w[\w.-]+:(?!:|\/\/))/i;

/**
 * Gets what builds need from the network, each thing once. The lock pins it and the cache holds it, so
 * that the next run needs no network.
 */
export class Fetcher {
  private readonly fetched = new Map<string, Promise<Uint8Array>>();

  /** @param lock without one, nothing is fetched */
  constructor(
    private readonly builder: Builder,
    private readonly lock: Lock | undefined,
    private readonly observer: Observer,
  ) {}

  /** A chart's archive. */
  chart(source: RemoteChart): Promise<Uint8Array> {
    const label = [displayUrl(source.helm).replace(/\/$/, ""), source.chart]
      .filter(Boolean)
      .join("/");
    return this.once(source, async (context) => {
      await this.builder.versionOf("helm", label);
      const { pinnedArchive } = await import("@kindsmith/core/sources/helm/open");
      return pinnedArchive(source, label, context);
    });
  }

  file(url: string): Promise<Uint8Array> {
    return this.once(url, async (context) => {
      const { pinnedUrl } = await import("@kindsmith/core/sources/lock/pinned-url");
      const part = await pinnedUrl(url, { ...context, pinUrls: true });
      const [pinned] = typeof part === "object" && "read" in part ? await part.read() : [];
      return pinned?.bytes ?? (await import("@kindsmith/core/sources/io/http")).download(url);
    });
  }

  /** Runs work on a temporary copy of a git repository's files. */
  async withRepository<T>(
    url: string,
    ref: string,
    work: (folder: string) => Promise<T>,
  ): Promise<T> {
    if (!ON_THE_NETWORK.test(url)) throw new NotBuilt("unsupported");
    const packed = await this.once([url, ref || "HEAD"], async (context) =>
      (await import("./pinned-commit.js")).pinnedCommit(url, ref || "HEAD", context),
    );
    const { unpackFiles } = await import("@kindsmith/core/sources/git/content");
    return inTemporaryFolder((folder) => {
      for (const { name, bytes } of unpackFiles(packed)) writeInto(folder, name, bytes);
      return work(folder);
    });
  }

  /** @throws {@link InputError} for the first thing that could not be fetched */
  async checkAllArrived(): Promise<void> {
    for (const bytes of this.fetched.values()) await bytes;
  }

  private async once(
    what: unknown,
    fetch: (context: OpenContext) => Promise<Uint8Array>,
  ): Promise<Uint8Array> {
    const { lock } = this;
    if (!lock) throw new NotBuilt("network");
    const key = JSON.stringify(what);
    const context = { lock, onProgress: this.observer.onProgress };
    const bytes = this.fetched.get(key) ?? this.builder.inTurn(() => fetch(context));
    this.fetched.set(key, bytes);
    return bytes;
  }
}
