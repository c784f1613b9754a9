import { existsSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { isWithin } from "@kindsmith/core/paths";
import { Repository } from "@kindsmith/core/sources/git/repository";
import { listFiles } from "@kindsmith/core/sources/io/files";
import type { ManifestFile } from "../files.js";
import { type OpenOptions, openManifests } from "../open.js";
import { realPath, WorkTree } from "../repository/work-tree.js";
import { OldObjects, slotOf } from "./old-objects.js";

export interface AgainstOptions extends Omit<OpenOptions, "coverage" | "threads"> {
  /** The paths that are being checked, which `git:REF` takes from that commit. */
  paths: string[];
}

/**
 * Reads the earlier objects from files, folders, standard input, `git:REF` or `git:REF:PATH`.
 *
 * @param files the files that are being checked
 * @throws {@link InputError} when a source cannot be read
 */
export async function openOldObjects(
  sources: string[],
  files: ManifestFile[],
  options: AgainstOptions,
): Promise<OldObjects> {
  const old = new OldObjects(files);
  for (const source of sources) {
    if (isRevision(source)) await addRevision(old, source, options);
    else if (mayBeBareRevision(source)) {
      const cause = `no such file or folder; for a branch or a commit, write git:${source}`;
      throw new InputError(cause, { file: source });
    } else for (const file of await openManifests([source], options)) old.add(file, slotOf(file));
  }
  // A revision may be from before the first manifest, but an empty dump is a step that failed.
  if (old.isEmpty && !sources.every(isRevision)) {
    options.onWarning?.(
      `${sources.join(", ")}: there is no object here, so every object counts as new`,
    );
  }
  return old;
}

const isRevision = (source: string) => source.startsWith("git:") && !existsSync(source);

const mayBeBareRevision = (source: string) =>
  !/^(-$|[./])|\.(ya?ml|json|gz)$/.test(source) && !existsSync(source);

async function addRevision(old: OldObjects, source: string, options: AgainstOptions) {
  const [, ref, given] = /^git:([^:]+)(?::(.+))?$/s.exec(source) ?? [];
  if (!ref) throw new InputError("expected git:REF, such as git:origin/main", { file: source });
  if (!given && options.paths.includes("-")) {
    const cause = "standard input has no earlier version; name the old files as git:REF:PATH";
    throw new InputError(cause, { file: source });
  }
  const paths = given ? [given] : options.paths;
  const { repository } = await Repository.around(paths[0] ?? ".", source);
  const inside = await pathsInRepository(repository.folder, paths, source);

  await repository.withCheckout(await repository.commitOf(ref), async (folder) => {
    const checkout = realPath(folder);
    const tree = WorkTree.around(repository.folder, undefined).copyAt(checkout);
    const present = inside.map((path) => join(checkout, path)).filter(existsSync);
    if (given && present.length === 0)
      throw new InputError(`${ref} has no ${given}`, { file: source });
    const inWorkTree = (path: string) => join(repository.folder, relative(checkout, path));
    const isExcluded = (file: string) => options.isExcluded?.(inWorkTree(file)) ?? false;
    const files = await openManifests(present, { ...options, tree, isExcluded });
    // What is gone from elsewhere may have moved to these paths, as when their folder was renamed.
    const isGone = (file: string) =>
      !existsSync(inWorkTree(file)) &&
      !present.some((path) => isWithin(resolve(path), resolve(file)));
    if (!given && existsSync(checkout) && [...listFiles(checkout)].some(isGone)) {
      const isLeftOut = (file: string) => !isGone(file) || isExcluded(file);
      files.push(...(await openManifests([checkout], { ...options, tree, isExcluded: isLeftOut })));
    }
    for (const file of files) {
      const slot =
        file.foundIn === undefined && !file.slot
          ? relative("", inWorkTree(file.file))
          : slotOf(file);
      try {
        old.add(file, slot);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        // A change that mends a broken file must be able to pass.
        const cause = error.message.replaceAll(checkout + sep, "");
        options.onWarning?.(`${source}: ${cause}; its objects count as new`);
      }
    }
  });
}

async function pathsInRepository(root: string, paths: string[], source: string) {
  const inside: string[] = [];
  for (const path of paths) {
    const plain = relative(root, path);
    // Only a path that goes through a link needs git to say where it is.
    const found = isWithin(resolve(root), resolve(path))
      ? undefined
      : await Repository.around(path, source);
    if (found && found.repository.folder !== root) {
      throw new InputError(`${path} is in another repository than ${paths[0]}`, { file: source });
    }
    inside.push(found?.path ?? plain);
  }
  return inside;
}
