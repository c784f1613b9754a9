import {
  type Api,
  apiVersionOf,
  type Edition,
  groupBy,
  InputError,
  type Kind,
  type OutputFile,
  typeOf,
} from "../kit/index.js";
import { Definitions } from "./definitions.js";
import { kindSchema, schemaFile } from "./documents.js";

const FOLDER = "kubeconform";

/**
 * One file per kind, where kubeconform looks for it.
 *
 * @param option `true`, which is x.y.0 of each minor, or releases such as `1.34.3,master`
 */
export function kubeconformFiles(editions: Edition[], option: string): OutputFile[] {
  const releases = option === "true" ? undefined : readReleases(option, editions);
  const files = editions.flatMap(({ api }) => {
    const [strict, lenient] = [new Definitions(api, true), new Definitions(api, false)];
    const folders = foldersOf(api, releases, api === editions.at(-1)?.api);
    return api.kinds.flatMap((kind) => {
      const file = (path: string, definitions: Definitions) => ({
        kind,
        ...schemaFile(`${FOLDER}/${path}.json`, kindSchema(definitions, kind)),
      });
      if (typeOf(api, kind.type).custom) {
        const path = `${kind.group}/${kind.kind.toLowerCase()}_${kind.version}`;
        return [file(path, strict), file(`lenient/${path}`, lenient)];
      }
      return folders.flatMap((folder) => [
        file(`${folder}-standalone/${builtInName(kind)}`, lenient),
        file(`${folder}-standalone-strict/${builtInName(kind)}`, strict),
      ]);
    });
  });
  return [...groupBy(files, (file) => file.path)].map(([path, rivals]) => {
    const names = new Set(rivals.map(({ kind }) => `${apiVersionOf(kind)} ${kind.kind}`));
    if (names.size === 1) return { path, content: rivals.at(-1)?.content as string };
    throw new InputError(`${[...names].join(" and ")} would both be ${path}`);
  });
}

function builtInName({ kind, group, version }: Kind): string {
  return [kind.toLowerCase(), group.split(".")[0], version].filter(Boolean).join("-");
}

function readReleases(option: string, editions: Edition[]): string[] {
  const minors = editions.map(({ api }) => api.kubernetes);
  return option.split(",").map((text) => {
    const release = text.trim().replace(/^v/, "");
    const minor = /^(1\.\d+)\.\d+$/.exec(release)?.[1];
    if (release === "master" || (minor && (minors.includes(minor) || minors.includes(undefined)))) {
      return release;
    }
    const cause = minor
      ? `${release} is not a release of the API, which is Kubernetes ${minors.join(", ")}`
      : `expected true, master or releases such as 1.34.3, not ${JSON.stringify(text)}`;
    throw new InputError(`--option kubeconform: ${cause}`);
  });
}

function foldersOf(api: Api, releases: string[] | undefined, last: boolean): string[] {
  const minor = api.kubernetes;
  if (!releases) return [minor ? `v${minor}.0` : "master"];
  return releases.flatMap((release) => {
    if (release === "master") return last ? [release] : [];
    return !minor || release.startsWith(`${minor}.`) ? [`v${release}`] : [];
  });
}
