/**
 * The codec behind kindsmith's model classes.
 *
 * @module
 */
export type {
  Apply,
  AttributeType,
  DecodeOptions,
  InitOf,
  Json,
  JsonObject,
  JsonPatchOperation,
  KindClass,
  KubernetesObject,
  Like,
  MergePatch,
  ModelClass,
  Plain,
  Serializer,
  Stored,
  StrategicMergePatch,
} from "./v1.js";
export {
  CodecError,
  convert,
  createSerializer,
  decode,
  encode,
  exactInteger,
  parseJson,
  stringifyJson,
  toPlain,
} from "./v1.js";
