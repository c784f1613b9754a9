import { deserialize, serialize } from "node:v8";
import { cache } from "@kindsmith/core/cache";
import type { CrdManifest } from "@kindsmith/core/model/api";
import { sha256 } from "@kindsmith/core/sha256";
import { type CrdGroup, mergeWithCrds } from "@kindsmith/core/sources/crd/group";
import type { Edition, TargetByGroup } from "../kit/target.js";

type OutlinedApi = Omit<Edition, "prefix">;

/** What the files that a package's groups share need to know of one group. */
export interface Outline {
  digest: string;
  read(): OutlinedApi;
}

/** Most edits leave a group's outline as it was, and then no outline has to be read. */
export function outlineOf(group: CrdGroup, target: TargetByGroup): Outline {
  // As bytes, it is small and keeps no text of the group's files in memory.
  let bytes: Buffer | undefined;
  const packed = () => {
    bytes ??= cache.memo(["outline", target.name, group.key], () => {
      const { api, crds } = group.withCrds();
      return serialize({ ...target.outline(api), crds: crds?.map(nameAndGroupOf) });
    });
    return bytes;
  };
  return {
    digest: cache.memo(["outline digest", target.name, group.key], () => sha256(packed())),
    read: () => deserialize(packed()),
  };
}

export function mergeOutlines(outlines: Outline[]): OutlinedApi {
  const parts = outlines.map(({ read }) => read());
  const classNames = new Map(parts.flatMap((part) => [...(part.classNames ?? [])]));
  return { ...mergeWithCrds(parts), classNames };
}

function nameAndGroupOf({ apiVersion, kind, metadata, spec }: CrdManifest): CrdManifest {
  return {
    apiVersion,
    kind,
    metadata: { name: metadata.name },
    spec: { group: spec.group ?? null },
  };
}
