import { type ModuleFile, type PackagePlan, type Shape, stringifyJson } from "../kit/index.js";
import { library } from "./layout.js";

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
  file.reexport(library(plan.standalone, "runtime", "v1"), names);
}

/** Fills the `validate` module, which loads only the engines that this package's schemas need. */
export function addValidate(file: ModuleFile, plan: PackagePlan, engines: string[]): void {
  const from = (entry?: string) => library(plan.standalone, "validate", entry);
  if (file.format === "d.ts") {
    file.reexport(from(), ["Problem", "validate"]);
  } else if (engines.length === 0) {
    file.reexport(from(), ["validate"]);
  } else {
    const members = engines.map((name) => `${name}: ${file.symbol(from(name), name)}`);
    const create = file.symbol(from(), "createValidator");
    file.exportConst("validate", `/*#__PURE__*/ ${create}({ ${members.join(", ")} })`);
  }
}

export function enginesFor(plan: PackagePlan): string[] {
  const checksIn = (shape: Shape): unknown[] => [
    shape.checks,
    shape.type === "array" && checksIn(shape.items),
    shape.type === "map" && checksIn(shape.values),
  ];
  let patterns = false;
  for (const type of plan.apis.flatMap(({ api }) => Object.values(api.types))) {
    const text = stringifyJson([type.checks, type.fields.map((field) => checksIn(field.shape))]);
    // Rules can match patterns too.
    if (text.includes('"rules":[')) return ["cel", "re2"];
    patterns ||= text.includes('"pattern":"');
  }
  return patterns ? ["re2"] : [];
}
