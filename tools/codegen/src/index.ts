/**
 * The generator as a library: read an API, compare two, or emit packages.
 *
 * @packageDocumentation
 */
export { type GeneratedPackage, type GenerateResult, generate } from "./cli/generate/generate.js";
export type { GenerateOptions } from "./cli/generate/options.js";
export type { FileChange } from "./cli/output/survey.js";
export { takeSnapshot } from "./cli/snapshot/take-snapshot.js";
export type { Config } from "./config/config.js";
export { loadConfig } from "./config/load.js";
export * from "./diff/index.js";
export { type KindVersion, removalOf, versionsOfKind } from "./history/index.js";
export { InputError, type Place } from "./input-error.js";
export { compareText, groupBy } from "./ir/collections.js";
export type * from "./ir/model.js";
export {
  apiVersionOf,
  leafOf,
  moduleOf,
  reachableFrom,
  requiredOnInput,
  typeOf,
  typesReaching,
} from "./ir/query.js";
export { compareMinors, compareVersionPriority, isMinor, stabilityOf } from "./ir/versions.js";
export { embeddedApi, embeddedMinors } from "./sources/embedded.js";
export { type LoadOptions, loadApi } from "./sources/load.js";
export type { Observer } from "./sources/observer.js";
export type { ClusterSource, ReleasesSource, Source } from "./sources/source.js";
