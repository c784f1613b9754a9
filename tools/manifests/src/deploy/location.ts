import { dirname, join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { foldersAround } from "@kindsmith/core/paths";
import { NotBuilt } from "../coverage.js";
import { Layout } from "../repository/layout.js";
import { realPath, sortAt } from "../repository/work-tree.js";
import type { Item } from "./item.js";
import type { Built, DeployContext, Recipe } from "./recipe.js";

/** A repository, as a Flux or Argo CD object names it. */
export interface GitAddress {
  /** Empty if the object that has it was not found. */
  url: string;
  /** Empty for the default branch. */
  ref: string;
  /** Whether it is known to be the repository that the cluster is set up from. */
  isOwn?: boolean;
  /** Whether git can fetch it. */
  isFetchable: boolean;
}

/**
 * The folder at which the paths of an address start, if it is this repository. A fork or a mirror has
 * another URL, so a path that exists here counts too.
 */
export function ownRoot(
  address: GitAddress,
  path: string,
  user: Item,
  { tree }: Pick<DeployContext, "tree">,
): string | undefined {
  const isRemote = tree.hasRemote(address.url);
  const isRoot = /^[./]*$/.test(path);
  if (isRoot && !address.isOwn && !isRemote) return undefined;
  // One git repository may hold several that are deployed, each in a folder.
  const roots = foldersAround(realPath(dirname(user.placeOf().file))).filter((each) =>
    tree.contains(each),
  );
  const found = [tree.home, ...roots.reverse()].find((root) => sortAt(join(root, path)));
  return found ?? (isRemote && /^(|HEAD|main|master)$/.test(address.ref) ? tree.root : undefined);
}

/** The recipe for a path of a repository, which is fetched if it is not this one. */
export function recipeAt(
  address: GitAddress,
  path: string,
  user: Item,
  context: DeployContext,
  make: (root: string, context: DeployContext, isOwn: boolean) => Recipe,
): Recipe {
  const within = (root: string, where: DeployContext, isOwn: boolean): Recipe => {
    const target = join(root, path);
    if (where.tree.contains(target) && sortAt(target)) return make(root, where, isOwn);
    if (user.file.isUnused) return failing(new NotBuilt("source"));
    return failing(new InputError(`the repository has no ${path}`, user.placeOf()));
  };
  if (path.includes("${")) return failing(new NotBuilt("values"));
  const root = ownRoot(address, path, user, context);
  if (root) return within(root, context, true);
  if (!address.url) return failing(new NotBuilt("source"));
  if (!address.isFetchable) return failing(new NotBuilt("unsupported"));
  const build = () =>
    context.fetcher.withRepository(address.url, address.ref, async (folder) => {
      const tree = context.tree.copyAt(folder);
      const built = await within(
        tree.root,
        { ...context, tree, layout: new Layout([]) },
        false,
      ).build();
      return built.map((each) => asFetched(each, user));
    });
  return { build };
}

/** The files that it was built from are gone by the time of the check. */
function asFetched(built: Built, user: Item): Built {
  const [bytes, home] = [built.read(), user.placeOf()];
  const sourceMapOf = built.madeBy === "helm" ? built.sourceMapOf : () => () => home;
  return {
    ...built,
    file: home.file,
    madeBy: built.madeBy ?? "git",
    read: () => bytes,
    sourceMapOf,
    charts: [],
  };
}

export const failing = (error: Error): Recipe => ({ build: () => Promise.reject(error) });
