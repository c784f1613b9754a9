import type { CrdManifest } from "@kindsmith/core/model/api";

/** What a CRD says of its kind that the API model leaves out. */
export interface CrdFacts {
  shortNames: string[];
}

/** By the CRD's name. */
export function crdFactsOf(crds: CrdManifest[] = []): Map<string, CrdFacts> {
  return new Map(
    crds.map(({ metadata, spec }) => {
      const { shortNames } = spec.names as { shortNames?: unknown };
      return [
        metadata.name,
        { shortNames: Array.isArray(shortNames) ? shortNames.map(String) : [] },
      ];
    }),
  );
}
