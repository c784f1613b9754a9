// A models or Pulumi package can be named as an API. What its CRDs do not say, it carries as data.
import {
  type Api,
  type Edition,
  groupBy,
  ModuleFile,
  type OutputFile,
  parsedJson,
  reachableFrom,
  type TypeDef,
  type UnservedKind,
} from "./kit/index.js";

/**
 * Private modules with the kinds that have no whole CRD: one for each custom group, and one for all
 * built-in types. An embedded minor needs none, since its subpath names it.
 */
export function carriedApi({ prefix, api, crds = [] }: Edition): OutputFile[] {
  if (prefix) return [];
  const withCrd = new Set(crds.map(({ spec }) => `${spec.group}/${Object(spec.names).kind}`));
  const lacksCrd = ({ group, kind }: UnservedKind) => !withCrd.has(`${group}/${kind}`);
  const isBuiltIn = (type: TypeDef | undefined) => !type?.custom && !type?.borrowed;
  const types = Object.values(api.types);
  const custom = api.kinds.filter(({ type, listOf }) => api.types[type]?.custom && !listOf);

  const byGroup = groupBy([...custom, ...api.unserved].filter(lacksCrd), ({ group }) => group);
  const files = [...byGroup].map(([group, members]) => {
    const own = custom.filter((kind) => members.includes(kind));
    const roots = own.flatMap(({ type, list }) => (list ? [type, list] : [type]));
    const reached = reachableFrom(api, roots);
    return moduleOf(group, api, {
      types: types.filter((type) => reached.has(type.id) && !isBuiltIn(type)),
      kinds: api.kinds.filter(({ type }) => roots.includes(type)),
      unserved: api.unserved.filter((kind) => members.includes(kind)),
    });
  });
  if (!types.some(isBuiltIn)) return files;
  const builtIn = moduleOf("built-in", api, {
    types: types.filter((type) => !type.custom),
    kinds: api.kinds.filter(({ type }) => !api.types[type]?.custom),
    operations: api.operations,
    parameters: api.parameters,
  });
  return [...files, builtIn];
}

function moduleOf(name: string, { kubernetes }: Api, part: object): OutputFile {
  const document = { format: "kindsmith-api", formatVersion: 1, ...(kubernetes && { kubernetes }) };
  const file = new ModuleFile(`dist/_api/${name}`, "js");
  file.exportAlias(`[\n  ${parsedJson({ ...document, ...part })},\n]`, "api");
  return file.render();
}
