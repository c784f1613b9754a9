/**
 * The codec behind kindsmith's model classes.
 *
 * @module
 */
export type {
  AttributeType,
  DecodeOptions,
  InitOf,
  Json,
  JsonObject,
  KindClass,
  KubernetesObject,
  ModelClass,
  Serializer,
} from "./v1.js";
export { CodecError, createSerializer, decode, encode } from "./v1.js";
