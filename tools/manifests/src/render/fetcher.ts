import { InputError } from "@kindsmith/core/input-error";
import { displayUrl } from "@kindsmith/core/sources/io/address";
import { MAX_BYTES } from "@kindsmith/core/sources/io/limits";
import { readCached, writeCached } from "@kindsmith/core/sources/lock/cache";
import { Lock, type Pin } from "@kindsmith/core/sources/lock/lock";
import type { Observer } from "@kindsmith/core/sources/observer";
import { inTemporaryFolder, writeInto } from "@kindsmith/core/sources/run-tool";
import type { HelmSource } from "@kindsmith/core/sources/source";
import { NotBuilt } from "../coverage.js";
import type { Builder } from "./builder.js";

export type RemoteChart = Pick<HelmSource, "helm" | "chart" | "version" | "plainHttp">;

/** A larger file of another repository is neither a manifest nor a part of a chart. */
const MAX_FILE_BYTES = MAX_BYTES / 16;

/**
 * Gets what builds need from the network, each thing once. The config's lock is followed where it has
 * the source, and is never written. The cache holds exact versions, which then need no network.
 */
export class Fetcher {
  private readonly fetched = new Map<string, Promise<Uint8Array>>();
  private readonly unpinned = new Lock();
  private pinned: Lock | undefined;

  constructor(
    private readonly builder: Builder,
    private readonly options: Observer & { mayFetch: boolean; config?: string },
  ) {}

  /** A chart's archive. */
  chart(source: RemoteChart): Promise<Uint8Array> {
    const label = [displayUrl(source.helm).replace(/\/$/, ""), source.chart]
      .filter(Boolean)
      .join("/");
    return this.once(source, async () => {
      await this.builder.versionOf("helm", label);
      const { pinnedArchive } = await import("@kindsmith/core/sources/helm/open");
      const isPinned =
        this.pinsOf({ helm: displayUrl(source.helm), chart: source.chart }).length > 0;
      const lock = isPinned ? this.lock : this.unpinned;
      return pinnedArchive(source, label, { lock, onProgress: this.options.onProgress });
    });
  }

  file(url: string): Promise<Uint8Array> {
    return this.once(url, async () => {
      const { pinnedUrl } = await import("@kindsmith/core/sources/lock/pinned-url");
      const part = await pinnedUrl(url, { lock: this.lock });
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
    const packed = await this.once([url, ref], () => this.commit(url, ref || "HEAD"));
    const { unpackFiles } = await import("@kindsmith/core/sources/git/content");
    return inTemporaryFolder((folder) => {
      for (const { name, bytes } of unpackFiles(packed)) writeInto(folder, name, bytes);
      return work(folder);
    });
  }

  private get lock(): Lock {
    this.pinned ??= new Lock(this.options.config);
    return this.pinned;
  }

  private pinsOf(wanted: Record<string, unknown>): Pin[] {
    return this.lock.entries
      .filter(({ source }) => Object.entries(wanted).every(([key, value]) => source[key] === value))
      .flatMap(({ pins }) => pins);
  }

  private async once(what: unknown, fetch: () => Promise<Uint8Array>): Promise<Uint8Array> {
    if (!this.options.mayFetch) throw new NotBuilt("network");
    const key = JSON.stringify(what);
    const bytes = this.fetched.get(key) ?? this.builder.inTurn(fetch);
    this.fetched.set(key, bytes);
    return bytes;
  }

  private async commit(url: string, ref: string): Promise<Uint8Array> {
    const { Remote } = await import("@kindsmith/core/sources/git/remote");
    const { packFiles } = await import("@kindsmith/core/sources/git/content");
    const label = displayUrl(url);
    const ask = (): Promise<Pin[]> =>
      Remote.with(url, label, async (remote, { tags, branches }) => {
        this.options.onProgress?.(`Fetching ${label}`);
        const name = ref.replace(/^refs\/(tags|heads)\//, "");
        const named = tags.get(name) ?? branches.get(name) ?? /^[0-9a-f]{7,}$/.exec(ref)?.[0];
        const commit = named && (await remote.fetchCommit(named));
        if (!commit)
          throw new InputError(`there is no tag, branch or commit ${ref}`, { file: label });
        const entries = (await remote.copy.tree(commit)).filter(
          ({ isLink, size }) => !isLink && size <= MAX_FILE_BYTES,
        );
        const contents = await remote.copy.read(entries);
        const files = entries.map(({ path }, at) => ({
          name: path,
          bytes: contents[at] as Buffer,
        }));
        const version = branches.has(name) && !tags.has(name) ? undefined : name;
        return [{ version, commit, checksum: writeCached(packFiles(files)) }];
      });
    const [pin] = (await this.unpinned.pinsOfRelease({ git: label, ref }, ask)) as [Pin];
    const isMoved = ({ version, commit }: Pin) =>
      version && version === pin.version && commit !== pin.commit;
    if (this.pinsOf({ git: label }).some(isMoved)) {
      throw this.lock.mismatch(label, `the tag ${pin.version} has moved since it was pinned`);
    }
    return readCached(pin.checksum) ?? (readCached((await ask())[0]?.checksum ?? "") as Uint8Array);
  }
}
