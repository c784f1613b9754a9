import { block, type GoFile } from "./go-file.js";
import { META, RUNTIME } from "./go-types.js";
import type { GoStruct } from "./layout.js";
import { goString } from "./text.js";

/** What `metav1.AddToGroupVersion` registers beside a group version's own kinds. */
const REQUEST_KINDS = `CreateOptions DeleteOptions GetOptions ListOptions PatchOptions
  UpdateOptions WatchEvent`.split(/\s+/);

/** `GroupVersion` and `AddToScheme`, for a package that has kinds. */
export function declareScheme(file: GoFile, structs: GoStruct[]): void {
  const kinds = structs.flatMap(({ name, kind }) => (kind ? [{ ...kind, struct: name }] : []));
  if (!kinds[0]) return;
  const { group, version } = kinds[0];
  const register = (kind: string, struct: string) =>
    `scheme.AddKnownTypeWithName(GroupVersion.WithKind(${goString(kind)}), &${struct}{})`;
  // A scheme panics when one kind is registered as two types.
  const free = REQUEST_KINDS.filter((name) => !kinds.some(({ kind }) => kind === name));
  const requests =
    free.length === REQUEST_KINDS.length
      ? [`${file.symbol(META, "AddToGroupVersion")}(scheme, GroupVersion)`]
      : free.map((name) => register(name, file.symbol(META, name)));
  file.add(
    `// GroupVersion is the API group and version of this package's kinds.
var GroupVersion = ${file.symbol(`${RUNTIME}/schema`, "GroupVersion")}{Group: ${goString(group)}, Version: ${goString(version)}}`,
    "// AddToScheme registers this package's kinds, so that a client can read and write them.\n" +
      block(`func AddToScheme(scheme *${file.symbol(RUNTIME, "Scheme")}) error`, [
        ...kinds.map(({ kind, struct }) => register(kind, struct)),
        ...requests,
        "return nil",
      ]),
  );
  for (const struct of structs) declareResource(file, struct, structs);
}

/** The list of a kind that the package `typed` can reach. */
export function listOf({ kind }: GoStruct, structs: GoStruct[]): GoStruct | undefined {
  return kind?.resource && kind.list
    ? structs.find(({ type }) => type.id === kind.list)
    : undefined;
}

function declareResource(file: GoFile, struct: GoStruct, structs: GoStruct[]): void {
  const { name, kind } = struct;
  const list = listOf(struct, structs)?.name;
  if (!list || !kind?.resource) return;
  const type = file.symbol(META, "APIResource");
  const facts = [
    "Group: GroupVersion.Group, Version: GroupVersion.Version",
    `Kind: ${goString(kind.kind)}, Name: ${goString(kind.resource.plural)}`,
    `Namespaced: ${kind.resource.scope === "Namespaced"}`,
  ];
  file.add(
    "// APIResource says where the server keeps this kind.\n" +
      block(`func (*${name}) APIResource() ${type}`, [`return ${type}{${facts.join(", ")}}`]),
    "// NewList returns an empty list of this kind.\n" +
      block(`func (*${name}) NewList() *${list}`, [`return &${list}{}`]),
  );
}
