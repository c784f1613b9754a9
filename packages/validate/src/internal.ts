/**
 * What kindsmith's other packages share with the validator. Nothing here is promised to users.
 *
 * @packageDocumentation
 * @internal
 */

export { default as FEATURE_GATES } from "./server/feature-gates.json" with { type: "json" };
export { default as LIFECYCLES } from "./server/lifecycles.json" with { type: "json" };
export { default as REQUIRED_FIELDS } from "./server/required-fields.json" with { type: "json" };
export { default as STILL_SENT } from "./server/still-sent.json" with { type: "json" };
export { default as UNLISTED_ENUMS } from "./server/unlisted-enums.json" with { type: "json" };
