/**
 * What generated Pulumi packages call.
 *
 * @packageDocumentation
 */

export { crdsClass } from "./pulumi/crds-class.js";
export { resourceModule } from "./pulumi/resource-module.js";
