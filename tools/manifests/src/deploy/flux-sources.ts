import { posix } from "node:path";
import { listAt, textAt } from "../objects.js";
import { type Inventory, type Ref, refIn } from "./inventory.js";
import type { Item } from "./item.js";
import type { GitAddress } from "./location.js";

/** The repository that a Flux source stands for, and where a path of that source is in it. */
export function locate(
  ref: Ref,
  path: string,
  user: Item,
  inventory: Inventory,
): { address: GitAddress; path: string } {
  const copied =
    ref.kind === "ExternalArtifact" ? beforeCopying(ref.name, path, inventory) : undefined;
  if (copied && copied.ref.kind !== ref.kind)
    return locate(copied.ref, copied.path, user, inventory);
  const spec = inventory.find(ref, user)?.spec;
  const revision = ["commit", "name", "semver", "tag", "branch"].find((key) =>
    textAt(spec, "ref", key),
  );
  const address = {
    url: textAt(spec, "url") || textAt(spec, "endpoint"),
    ref: revision ? textAt(spec, "ref", revision) : "",
    // This is what `flux bootstrap` calls the repository that it sets the cluster up from.
    isOwn: ref.name === "flux-system",
    isFetchable: ref.kind === "GitRepository" && revision !== "semver",
  };
  return { address, path };
}

/** An ArtifactGenerator makes sources out of the folders of others. */
function beforeCopying(
  name: string,
  path: string,
  inventory: Inventory,
): { ref: Ref; path: string } | undefined {
  const wanted = posix.join("@artifact", path, "/");
  for (const { spec } of inventory.all("ArtifactGenerator")) {
    const artifact = listAt(spec, "artifacts").find((each) => textAt(each, "name") === name);
    for (const copy of listAt(artifact, "copy").toReversed()) {
      const [, alias, folder = ""] = /^@([^/]+)\/([^*]*)\*\*$/.exec(textAt(copy, "from")) ?? [];
      const source = listAt(spec, "sources").find((each) => textAt(each, "alias") === alias);
      const to = posix.join(textAt(copy, "to"), "/");
      if (source && wanted.startsWith(to))
        return { ref: refIn(source), path: folder + wanted.slice(to.length) };
    }
  }
  return undefined;
}
