/**
 * What kindsmith's other packages share with the runtime. Nothing here is promised to users.
 *
 * @packageDocumentation
 * @internal
 */

export { isObject } from "./is-object.js";
export { extendPath, formatPath, type PathStep } from "./path.js";
export { type HyphenatedField, providerKey } from "./pulumi/hyphenated-outputs.js";
export { isReservedName, type ResourceKind } from "./pulumi/resource-class.js";
export * from "./vocabulary.js";
export { positionsIn } from "./yaml/positions.js";
