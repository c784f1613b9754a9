import { resolve } from "node:path";
import { isObject } from "@kindsmith/runtime/internal";
import * as v from "valibot";
import { isGitAddress, resolveArgument, UNKNOWN_FORM } from "../sources/arguments.js";
import { faultOfName } from "../sources/catalog/catalog.js";
import { isUrl } from "../sources/io/address.js";
import type { Source } from "../sources/source.js";
import {
  anyObject,
  checked,
  distinct,
  type Fault,
  flag,
  listOf,
  mapOf,
  matching,
  oneOrMore,
  optional,
  pathIn,
  type Reader,
  required,
  settings,
  text,
  word,
} from "./fields.js";

export const groups = optional(
  "Take only the CRDs of these groups. A * stands for any text.",
  oneOrMore(word),
);

const credit = {
  name: optional("The project's name in credits and notes.", word),
  license: optional("The project's licence, as an SPDX identifier.", word),
};

/** An API argument, whose path becomes absolute. */
export function api(folder: string): Reader<string> {
  return v.pipe(
    v.string(({ input }) =>
      typeof input === "number"
        ? 'expected a minor in quotes, such as "1.34"'
        : "expected a string",
    ),
    v.minLength(1, "expected a string that is not empty"),
    v.notValue("-", "standard input can be named only on the command line"),
    v.description(
      "An embedded minor such as 1.34, a file, a folder, a URL, a catalogue entry such as cert-manager@v1.19.1, git:REF:PATH, helm:CHART or kustomize:FOLDER.",
    ),
    v.transform((source) => resolveArgument(source, folder)),
  );
}

function pathUnless(isAddress: (text: string) => boolean, folder: string): Reader<string> {
  return v.pipe(
    word,
    v.transform((place) => (isAddress(place) ? place : resolve(folder, place))),
  );
}

function notBoth<T extends object>(reader: Reader<T>, one: string, other: string): Reader<T> {
  return v.pipe(
    checked(reader, (source) =>
      one in source && other in source
        ? [[other], `give "${one}" or "${other}", not both`]
        : undefined,
    ),
    v.metadata({ allOf: [{ dependencies: { [one]: { properties: { [other]: false } } } }] }),
  );
}

export function git(folder: string) {
  const paths = oneOrMore(matching(/^(?!!?(.*\/)?\.\.(\/|$))./, "a path inside the repository"));
  const source = settings("Files in a git repository.", {
    git: required(
      'A URL, or the path of a repository. This repository is ".".',
      pathUnless(isGitAddress, folder),
    ),
    ref: optional("A tag, a branch or a commit. HEAD by default.", word),
    tags: optional(
      "Every tag that matches, such as v*. Packages hold the newest; the site shows them all.",
      word,
    ),
    since: optional("With tags, the oldest version to take.", word),
    paths: required("Files, folders and globs. A leading ! excludes.", paths),
    pathsBefore: optional("By version, the paths of the releases before it.", mapOf(text, paths)),
    kustomize: optional("Whether the paths are folders for kustomize build.", flag),
    values: optional("The values for a path that is a Helm chart.", anyObject),
    ...credit,
  });
  const described = v.pipe(source, v.metadata({ dependencies: { since: ["tags"] } }));
  return checked(notBoth(described, "ref", "tags"), ({ since, tags }) =>
    since && !tags ? [["since"], 'this limits "tags", which is not given'] : undefined,
  );
}

export function helm(folder: string) {
  const source = settings("What a Helm chart renders.", {
    helm: required(
      "A folder, an archive, an archive's URL, an oci:// address, or a repository's URL.",
      pathUnless(isUrl, folder),
    ),
    chart: optional("The chart's name, when helm is a repository.", word),
    version: optional("A version or a range, for a repository or a registry.", word),
    values: optional("Values for the chart, such as the one that turns its CRDs on.", anyObject),
    valuesFiles: optional("Files of values, which values overrides.", oneOrMore(pathIn(folder))),
    plainHttp: optional("Whether to speak to an OCI registry without TLS.", flag),
    ...credit,
  });
  return checked(source, ({ helm, chart, version }): Fault | undefined => {
    const isRegistry = helm.startsWith("oci://");
    if (chart && (isRegistry || !isUrl(helm))) {
      return [
        ["chart"],
        'this names a chart in a repository, and "helm" is not a repository\'s URL',
      ];
    }
    const cause = 'a folder or an archive has only one version; for a repository, give "chart" too';
    return version && !chart && !isRegistry ? [["version"], cause] : undefined;
  });
}

export function kustomize(folder: string) {
  const cause = 'this is no folder; for one in a repository, use "git" with "kustomize": true';
  const path = v.pipe(
    word,
    v.check((path) => !isGitAddress(path), cause),
    v.transform((path) => resolve(folder, path)),
  );
  return settings("What kustomize build makes of a folder.", {
    kustomize: required("A folder with a kustomization file.", path),
  });
}

export function catalog() {
  const source = settings("A project of the catalogue, which kindsmith add --list shows.", {
    catalog: required("The project's name, such as cert-manager.", word),
    version: optional("One release, which kindsmith update moves to the newest.", word),
    tags: optional("Every release that matches, such as v1.19.*, in place of version.", word),
  });
  return checked(notBoth(source, "version", "tags"), ({ catalog }) => {
    const cause = faultOfName(catalog);
    return cause ? [["catalog"], cause] : undefined;
  });
}

export function cluster(folder: string) {
  return settings("The CRDs of a live cluster.", {
    cluster: settings("How to reach the cluster.", {
      kubeconfig: optional("By default, KUBECONFIG, or else ~/.kube/config.", pathIn(folder)),
      context: optional("The current context by default.", word),
    }),
    groups,
  });
}

export function releases(folder: string) {
  const release = settings("One release.", {
    version: matching(/^[A-Za-z0-9][A-Za-z0-9._+-]*$/, 'a name such as "v1.2.0"'),
    sources: oneOrMore(api(folder)),
  });
  return settings("One project's releases. Packages hold the last; the site shows them all.", {
    name: matching(/^[a-z0-9][a-z0-9-]*$/, "lower-case letters, digits and hyphens"),
    releases: required("Oldest first.", checked(oneOrMore(release), distinct("version"))),
  });
}

/** The reader of a list of sources. An object's form is told by the first of these that it has. */
export function sourcesIn(folder: string) {
  const short = api(folder);
  const forms = Object.entries({ git, helm, kustomize, catalog, cluster, releases });
  // A form's reader is made only if the config has that form, which keeps every command's start short.
  const source = v.lazy((input): Reader<Source> => {
    // Only the JSON Schema asks without an input.
    if (input === undefined) return v.union([short, ...forms.map(([, form]) => form(folder))]);
    if (!isObject(input)) return short;
    return forms.find(([key]) => input[key] != null)?.[1](folder) ?? v.never(UNKNOWN_FORM);
  });
  return {
    any: checked(listOf(source), distinct("name")),
    oneOrMore: checked(oneOrMore(source), distinct("name")),
  };
}
