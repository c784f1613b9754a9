import type { CrdManifest } from "@kindsmith/core/model/api";
import type { ProjectRelease } from "@kindsmith/targets/generate/projects";
import type { Target } from "@kindsmith/targets/kit/index";

/**
 * The `shortNames` of a release's CRDs, by the CRD's name. The API model does not have them. Whole
 * CRDs are only given to targets, so this asks as a target that writes nothing.
 */
export async function shortNamesOf(release: ProjectRelease, out: string) {
  let crds: CrdManifest[] = [];
  const reader: Target = {
    name: "short-names",
    emit({ apis }) {
      crds = apis.flatMap((edition) => edition.crds ?? []);
      return [];
    },
  };
  await release.generate({ out, targets: [reader], check: true });
  return new Map(
    crds.map(({ metadata, spec }) => {
      const { shortNames } = spec.names as { shortNames?: unknown };
      const names = Array.isArray(shortNames) ? shortNames : [];
      return [metadata.name, names.map((name) => String(name).toLowerCase())];
    }),
  );
}
