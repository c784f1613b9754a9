import {
  type Checks,
  type ModuleFile,
  type PackagePlan,
  type Shape,
  stringifyJson,
  type TypeDef,
} from "../kit/index.js";
import { baseOf, library } from "./layout.js";

/** The runtime's helpers, each on a subpath of its own so that it costs nothing unless imported. */
export const HELPERS = ["client", "client-node", "quantity", "yaml"];

const CODEC = [
  "CodecError",
  "convert",
  "createSerializer",
  "decode",
  "encode",
  "exactInteger",
  "parseJson",
  "stringifyJson",
  "toPlain",
];
const CODEC_TYPES = [
  "Apply",
  "AttributeType",
  "DecodeOptions",
  "InitOf",
  "Json",
  "JsonObject",
  "JsonPatchOperation",
  "KindClass",
  "KubernetesObject",
  "Like",
  "MergePatch",
  "ModelClass",
  "Plain",
  "Serializer",
  "Stored",
  "StrategicMergePatch",
];

export function addCodec(file: ModuleFile, plan: PackagePlan): void {
  const names = file.format === "d.ts" ? [...CODEC, ...CODEC_TYPES] : CODEC;
  file.reexport(library(plan, "runtime", "v1"), names);
}

/** Fills the `validate` module, which loads only the engines that this package's schemas need. */
export function addValidate(file: ModuleFile, plan: PackagePlan, engines: string[]): void {
  const from = (entry?: string) => library(plan, "validate", entry);
  if (file.format === "d.ts") {
    file.reexport(from(), ["Problem", "validate"]);
  } else if (engines.length === 0 || baseOf(plan)) {
    file.reexport(from(), ["validate"]);
  } else {
    const members = engines.map((name) => `${name}: ${file.symbol(from(name), name)}`);
    const create = file.symbol(from(), "createValidator");
    file.exportConst("validate", `/*#__PURE__*/ ${create}({ ${members.join(", ")} })`);
  }
}

export function enginesFor(plan: PackagePlan): string[] {
  // The base of a split API validates for groups that it does not know.
  if (plan.base) return ["cel", "re2"];
  const types = plan.apis.flatMap(({ api }) => Object.values(api.types));
  const type = mostDemanding(types);
  return type ? enginesOf(type) : [];
}

/** A type that needs every engine that any of them needs. */
export function mostDemanding(types: TypeDef[]): TypeDef | undefined {
  let found: TypeDef | undefined;
  for (const type of types) {
    const { length } = enginesOf(type);
    if (length > 1) return type;
    if (length > 0) found ??= type;
  }
  return found;
}

function enginesOf(type: TypeDef): string[] {
  const checks: Checks[] = type.checks ? [type.checks] : [];
  const addChecks = (shape: Shape): void => {
    if (shape.checks) checks.push(shape.checks);
    if (shape.type === "array") addChecks(shape.items);
    if (shape.type === "map") addChecks(shape.values);
  };
  for (const { shape } of type.fields) addChecks(shape);
  const text = checks.length > 0 ? stringifyJson(checks) : "";
  // Rules can match patterns too.
  if (text.includes('"rules":[')) return ["cel", "re2"];
  return text.includes('"pattern":"') ? ["re2"] : [];
}
