/**
 * All that a target is written with. The built-in targets import nothing else of kindsmith.
 *
 * @packageDocumentation
 */

export { InputError } from "@kindsmith/core/input-error";
export type * from "@kindsmith/core/model/api";
export { assembleApi } from "@kindsmith/core/model/assemble";
export { clientNodeAlias, requiredByClientNode } from "@kindsmith/core/model/client-node";
export { compareText, groupBy } from "@kindsmith/core/model/collections";
export { identicalTypes } from "@kindsmith/core/model/identical-types";
export { plainClassName } from "@kindsmith/core/model/names/class-names";
export { NameScope, type Rename } from "@kindsmith/core/model/names/name-scope";
export { kindIdentifier, pascalCase, versionPrefix } from "@kindsmith/core/model/names/words";
export {
  acceptsNull,
  apiVersionOf,
  groupOf,
  isExtensible,
  kindsByType,
  LIST_META,
  leafOf,
  moduleOf,
  OBJECT_META,
  reachableFrom,
  referencesOf,
  requiredOnInput,
  typeOf,
  typesByModule,
  typesReaching,
} from "@kindsmith/core/model/query";
export { type KindVersion, versionsOfKind } from "@kindsmith/core/model/server/history/index";
export { requiredFields } from "@kindsmith/core/model/server/required-fields";
export { GENERATED_NOTICE, jsonFile, type OutputFile } from "@kindsmith/core/output/output-file";
export { stringifyJson } from "@kindsmith/runtime/v1";
export {
  type Example,
  type ExampleObject,
  type ExampleWriter,
  variableNames,
} from "./example.js";
export { type ImportedModule, Imports, relativeSteps } from "./imports.js";
export {
  bracketed,
  type Comments,
  commented,
  commentsLeftOut,
  dataLiteral,
  isPlainLines,
  type LiteralSyntax,
} from "./literals.js";
export { esmDeclarations, ModuleFile, type ModuleFormat, type ModuleRef } from "./module-file.js";
export { entryPoints, packageJson } from "./npm-package.js";
export { runtimeChecksOf, runtimeClassOptionsOf, runtimeFieldChecksOf } from "./runtime-options.js";
export type * from "./surface.js";
export {
  defineTarget,
  type Edition,
  modulePath,
  type PackagePlan,
  type RepositoryField,
  type Target,
  type TargetByGroup,
  type TargetOption,
  type Toolkit,
  type VendoredPackage,
} from "./target.js";
export { indent, lineComment, plainText } from "./text.js";
export {
  type Doc,
  docComment,
  fieldDoc,
  isInherited,
  literalType,
  memberName,
  parsedJson,
  propertyKey,
  stringLiteral,
  valueLiteral,
} from "./typescript.js";
export { constructorCalls } from "./typescript-example.js";
export { shapeOfMember, zeroValue } from "./values.js";
