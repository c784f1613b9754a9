import { InputError } from "@kindsmith/core/input-error";
import { packFiles } from "@kindsmith/core/sources/git/content";
import { Remote } from "@kindsmith/core/sources/git/remote";
import { displayUrl } from "@kindsmith/core/sources/io/address";
import { MAX_BYTES } from "@kindsmith/core/sources/io/limits";
import { readCached, writeCached } from "@kindsmith/core/sources/lock/cache";
import type { Pin } from "@kindsmith/core/sources/lock/lock";
import type { OpenContext } from "@kindsmith/core/sources/opened";

/** A larger file of another repository is neither a manifest nor a part of a chart. */
const MAX_FILE_BYTES = MAX_BYTES / 16;

/** The packed files of the commit that a tag, a branch or a hash is pinned at. */
export async function pinnedCommit(
  url: string,
  ref: string,
  { lock, onProgress }: OpenContext,
): Promise<Uint8Array> {
  const label = displayUrl(url);
  const withRemote: <T>(work: Parameters<typeof Remote.with<T>>[2]) => Promise<T> = (work) => {
    onProgress?.(`Fetching ${label}`);
    return Remote.with(url, label, work);
  };
  const ask = () =>
    withRemote(async (remote, { tags, branches }): Promise<Pin[]> => {
      const name = ref.replace(/^refs\/(tags|heads)\//, "");
      const named = tags.get(name) ?? branches.get(name) ?? /^[0-9a-f]{7,}$/.exec(ref)?.[0];
      const commit = named && (await remote.fetchCommit(named));
      if (!commit)
        throw new InputError(`there is no tag, branch or commit ${ref}`, { file: label });
      const isMoved = lock.entries
        .flatMap(({ source, pins }) => (source.git === label ? pins : []))
        .some((pin) => pin.version === name && pin.commit !== commit);
      if (isMoved && !lock.force)
        throw lock.mismatch(label, `the tag ${name} has moved since it was pinned`);
      const version = branches.has(name) && !tags.has(name) ? undefined : name;
      return [{ version, commit, checksum: await keepFiles(remote, commit) }];
    });
  const [{ commit = "", checksum }] = (await lock.pinsOfRelease({ git: label, ref }, ask)) as [Pin];

  const cached = readCached(checksum);
  if (cached) return cached;
  await withRemote(
    async (remote) => (await remote.fetchCommit(commit)) && keepFiles(remote, commit),
  );
  const restored = readCached(checksum);
  if (restored) return restored;
  throw lock.mismatch(label, `the pinned commit ${commit.slice(0, 12)} can no longer be had`);
}

/** Puts a commit's files in the cache, and returns their checksum. */
async function keepFiles({ copy }: Remote, commit: string): Promise<string> {
  const entries = (await copy.tree(commit)).filter(
    ({ isLink, size }) => !isLink && size <= MAX_FILE_BYTES,
  );
  const contents = await copy.read(entries);
  return writeCached(
    packFiles(entries.map(({ path }, at) => ({ name: path, bytes: contents[at] as Buffer }))),
  );
}
