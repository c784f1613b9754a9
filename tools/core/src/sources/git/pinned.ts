import { dirname, isAbsolute } from "node:path";
import { InputError } from "../../input-error.js";
import { compact } from "../../model/compact.js";
import { portablePath } from "../../paths.js";
import { displayUrl } from "../io/address.js";
import { checksumOf, isCached, readCached, recall, remember, writeCached } from "../lock/cache.js";
import type { Pin, PinnedSource } from "../lock/lock.js";
import type { OpenContext, OpenedSource, SourceFile } from "../opened.js";
import type { GitSource } from "../source.js";
import { asPart, type Content, contentAt, packFiles, pathsOf, unpackFiles } from "./content.js";
import { checkPaths, noMatchingTag, releaseNames } from "./releases.js";
import { type Refs, Remote } from "./remote.js";
import { matchingTags, newestTags } from "./tags.js";

export interface RemoteGitSource extends GitSource {
  /** Whether only the newest of the tags is wanted. */
  newest?: boolean;
}

const short = (commit = "") => commit.slice(0, 12);

/** A repository other than the config's own. The lock pins each release, and the cache holds it. */
export class PinnedRepository {
  /** Without any password, and relative to the lock if it is a path. */
  private readonly label: string;

  constructor(
    private readonly source: RemoteGitSource,
    private readonly context: OpenContext,
  ) {
    const { git } = source;
    const folder = dirname(context.lock.file ?? ".");
    this.label = isAbsolute(git) ? portablePath(folder, git) : displayUrl(git);
  }

  /** What the lock knows it by. */
  get pinned(): PinnedSource {
    const { ref, tags, since, newest, paths, pathsBefore } = this.source;
    const kustomize = this.source.kustomize || undefined;
    return compact({ git: this.label, ref, tags, since, newest, paths, pathsBefore, kustomize });
  }

  async open(): Promise<OpenedSource> {
    const { source, label, context, pinned } = this;
    const { ref, tags } = source;
    const ask = (before: Pin[]) =>
      this.withRemote((remote, refs) =>
        tags ? this.pinTags(remote, refs, before) : this.pinRef(remote, refs, before),
      );
    const pins = await (ref
      ? context.lock.pinsOfRelease(pinned, ask)
      : context.lock.pinsOf(pinned, ask));

    const name =
      source.name ?? /([^/\\:]+?)([/\\]?\.git)?[/\\]*$/.exec(displayUrl(source.git))?.[1] ?? label;
    const url = isAbsolute(source.git) ? undefined : label.replace(/^(http.*)\.git$/, "$1");
    const versions = releaseNames(pins.map(({ version = "" }) => version));
    const releases = pins.map((pin, index) => {
      const version = versions[index] || undefined;
      const license = source.license ?? pin.license;
      const credit = compact({ name, version: version ?? short(pin.commit), url, license });
      const where = { prefix: `${this.labelOf(pin)}:`, paths: pathsOf(source, pin.version) };
      const part = asPart(where, source, context, () => this.filesOf(pin, pins));
      return { version, credits: [credit], parts: [part] };
    });
    return { name, releases };
  }

  /** The releases' tags, oldest first, as the repository has them now. */
  tags(): Promise<string[]> {
    return this.withRemote(async (_, refs) => this.tagsIn(refs));
  }

  private labelOf({ version, commit }: Partial<Pin>): string {
    return `${this.label}@${version ?? short(commit)}`;
  }

  private withRemote<T>(work: (remote: Remote, refs: Refs) => Promise<T>): Promise<T> {
    this.context.onProgress?.(`Fetching ${this.label}`);
    return Remote.with(this.source.git, this.label, work);
  }

  private tagsIn(refs: Refs): string[] {
    const { tags: pattern = "*", since, newest } = this.source;
    const tags = matchingTags(refs.tags.keys(), pattern, since);
    if (tags.length === 0) throw noMatchingTag(this.source, refs.tags.keys(), this.label);
    return newest ? tags.slice(-1) : tags;
  }

  private async pinTags(remote: Remote, refs: Refs, before: Pin[]): Promise<Pin[]> {
    const tags = this.tagsIn(refs);
    this.checkEarlierPins(refs, tags, before);
    const kept = (tag: string) =>
      before.find(({ version, commit }) => version === tag && commit === refs.tags.get(tag));
    const fresh = tags.filter((tag) => this.context.lock.force || !kept(tag));
    await remote.fetchTags(fresh);
    const pins: Pin[] = [];
    for (const version of tags) {
      if (!fresh.includes(version)) {
        pins.push(kept(version) as Pin);
        continue;
      }
      const commit = refs.tags.get(version) as string;
      const content = await contentAt(remote.copy, commit, this.source, version);
      // A project's first releases may be older than its CRDs. Its newest must have them.
      if (content.files.length === 0 && version !== tags.at(-1)) continue;
      checkPaths(content, this.labelOf({ version }), {});
      pins.push(pinOf(content, commit, version));
    }
    return pins;
  }

  private async pinRef(remote: Remote, refs: Refs, before: Pin[]): Promise<Pin[]> {
    const { ref = "HEAD" } = this.source;
    const tag = ref.replace(/^refs\/tags\//, "");
    const version = refs.tags.has(tag) ? tag : undefined;
    let commit = refs.tags.get(tag) ?? refs.branches.get(ref.replace(/^refs\/heads\//, ""));
    // A branch that took the name of a pinned tag must not pass for that tag.
    this.checkEarlierPins(refs, version ? [version] : [], commit ? before : []);
    if (commit && commit === before[0]?.commit && !this.context.lock.force) return before;
    if (version) await remote.fetchTags([version]);
    else if (commit || /^[0-9a-f]{7,}$/.test(ref)) commit = await remote.fetchCommit(commit ?? ref);
    if (!commit) {
      const cause = `there is no tag, branch or commit ${ref}; ${newestTags(refs.tags.keys(), ref)}`;
      throw new InputError(cause, { file: this.label });
    }
    const content = await contentAt(remote.copy, commit, this.source, version);
    checkPaths(content, this.labelOf({ version, commit }), this.context);
    return [pinOf(content, commit, version)];
  }

  /** Other entries count too, so that a change of `paths` does not let a moved tag pass. */
  private checkEarlierPins(refs: Refs, tags: string[], before: Pin[]): void {
    const { lock } = this.context;
    if (lock.force) return;
    const others = lock.entries
      .filter(({ source }) => source.git === this.label)
      .flatMap(({ pins }) => pins)
      .filter(({ version }) => version && tags.includes(version));
    for (const pin of [...before, ...others]) this.checkTag(refs, pin);
  }

  private checkTag(refs: Refs, { version, commit }: Pin): void {
    const now = version && refs.tags.get(version);
    if (!version || now === commit) return;
    const fate = now ? `now names commit ${short(now)}` : "is no longer in the repository";
    const cause = `the tag ${version} has ${now ? "moved" : "gone"}: it was pinned at commit ${short(commit)}, and ${fate}`;
    throw this.context.lock.mismatch(this.label, cause);
  }

  private async filesOf(pin: Pin, all: Pin[]): Promise<SourceFile[]> {
    const inCache = ({ checksum }: Pin) =>
      this.source.kustomize ? String(recall(builtFrom(checksum))) : checksum;
    let packed = readCached(inCache(pin));
    if (!packed) {
      // Whoever reads an older release reads the others too, and one fetch is quicker than many.
      const others = pin === all.at(-1) ? [] : all.filter((each) => !isCached(inCache(each)));
      await this.withRemote((remote, refs) =>
        this.restore(remote, refs, [...new Set([pin, ...others])]),
      );
      packed = readCached(inCache(pin));
    }
    if (packed) return unpackFiles(packed);
    throw this.context.lock.mismatch(
      this.labelOf(pin),
      "the files do not have the pinned checksum",
    );
  }

  private async restore(remote: Remote, refs: Refs, pins: Pin[]): Promise<void> {
    for (const pin of pins) this.checkTag(refs, pin);
    await remote.fetchTags(pins.flatMap(({ version }) => version ?? []));
    for (const { version, commit = "" } of pins) {
      if (!version && !(await remote.fetchCommit(commit))) {
        const cause = `the pinned commit ${short(commit)} is no longer in the repository`;
        throw this.context.lock.mismatch(this.label, cause);
      }
      keep(await contentAt(remote.copy, commit, this.source, version));
    }
  }
}

function pinOf(content: Content, commit: string, version?: string): Pin {
  return { version, commit, checksum: keep(content), license: content.license };
}

/**
 * Puts content in the cache, and returns the checksum to pin. For Kustomize that is of its inputs,
 * because another version of it may print the same objects differently.
 */
function keep({ files, inputs }: Content): string {
  const ofFiles = writeCached(packFiles(files));
  if (inputs === undefined) return ofFiles;
  const ofInputs = checksumOf(inputs);
  remember(builtFrom(ofInputs), ofFiles);
  return ofInputs;
}

/** The name under which the cache remembers the checksum of Kustomize's output. */
function builtFrom(inputs: string): string {
  return `built from ${inputs}`;
}
