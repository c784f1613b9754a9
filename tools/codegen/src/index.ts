/**
 * The generator as a library: read an API, compare two, or emit packages.
 *
 * @packageDocumentation
 */

export type { Config, PackageConfig } from "@kindsmith/core/config/config";
export { loadConfig } from "@kindsmith/core/config/load";
export type { AcceptedChange } from "@kindsmith/core/config/policy";
export type { SiteSettings } from "@kindsmith/core/config/site";
export { InputError, type Place } from "@kindsmith/core/input-error";
export type * from "@kindsmith/core/model/api";
export { compareText, groupBy } from "@kindsmith/core/model/collections";
export {
  apiVersionOf,
  leafOf,
  moduleOf,
  reachableFrom,
  requiredOnInput,
  typeOf,
  typesReaching,
} from "@kindsmith/core/model/query";
export { featureGatesOf } from "@kindsmith/core/model/server/feature-gates";
export {
  type KindVersion,
  type Lifecycle,
  lifecycleOf,
  removalOf,
  versionsOfKind,
} from "@kindsmith/core/model/server/history/index";
export { requiredOnServer } from "@kindsmith/core/model/server/required-fields";
export { enumOnServer } from "@kindsmith/core/model/server/unlisted-enums";
export {
  compareMinors,
  compareVersionPriority,
  isMinor,
  stabilityOf,
} from "@kindsmith/core/model/versions";
export type { FileChange } from "@kindsmith/core/output/owned-folder";
export { takeSnapshot } from "@kindsmith/core/sources/cluster/take-snapshot";
export { type LoadOptions, loadApi } from "@kindsmith/core/sources/load";
export type { Observer } from "@kindsmith/core/sources/observer";
export { embeddedApi, embeddedMinors } from "@kindsmith/core/sources/snapshot/embedded";
export type {
  CatalogSource,
  ClusterSource,
  Credit,
  GitSource,
  HelmSource,
  KustomizeSource,
  ReleasesSource,
  Source,
} from "@kindsmith/core/sources/source";
export { type ApiValidator, readObjects, validatorOf } from "@kindsmith/manifests/library";
export type {
  ApiDiff,
  Audience,
  Bump,
  Change,
  ChangePlace,
  Explanation,
  KindName,
  MarkdownOptions,
  Note,
  NoteGroup,
  NoteSection,
  Notes,
} from "@kindsmith/release/diff/index";
export { changeNotes, diffApis, notesAsMarkdown } from "@kindsmith/release/diff/index";
export type { SiteInput, SiteRequest, SiteResult } from "@kindsmith/site/build/request";
export {
  type GeneratedPackage,
  type GenerateResult,
  generate,
} from "@kindsmith/targets/generate/generate";
export type { GenerateOptions } from "@kindsmith/targets/generate/options";
export {
  loadProjects,
  type Project,
  type ProjectRelease,
} from "@kindsmith/targets/generate/projects";
export { buildSite } from "./site.js";
