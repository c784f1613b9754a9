// The validator, the targets and the site read one set of tables on where the server departs from the spec.
import {
  embeddedApi,
  embeddedMinors,
  enumOnServer,
  featureGatesOf,
  lifecycleOf,
  requiredOnServer,
} from "@kindsmith/codegen";
import { modelClasses } from "@kindsmith/core/model/runtime-classes";
import { validate } from "@kindsmith/validate";
import {
  REQUIRED_FIELDS as required,
  UNLISTED_ENUMS as unlistedEnums,
} from "@kindsmith/validate/internal";
import { expect, test } from "vitest";
import {
  allDefaults,
  PLACES,
  withoutVersion,
} from "../../packages/validate/src/built-in/defaults.js";
import { given, required as needed } from "../../packages/validate/src/built-in/rule.js";
import { TABLES } from "../../packages/validate/src/built-in/rules/index.js";
import {
  DISCARDED,
  traitsOf,
  VALIDATED_SINCE,
} from "../../packages/validate/src/built-in/traits.js";
import { WARNINGS } from "../../packages/validate/src/built-in/warnings/index.js";
import settled from "../../tools/core/src/model/names/settled-names.json";

const classNames = Object.values(settled).flatMap(Object.values);
const api = embeddedApi("1.34");

test("the validator's tables name real classes, and no class has two rules", () => {
  const ruled = TABLES.flatMap(Object.keys);
  expect(ruled.filter((name, index) => ruled.indexOf(name) !== index)).toEqual([]);
  const tables = [...WARNINGS, DISCARDED, VALIDATED_SINCE, allDefaults(), PLACES];
  const known = new Set([...classNames, ...classNames.map(withoutVersion)]);
  expect([...ruled, ...tables.flatMap(Object.keys)].filter((name) => !known.has(name))).toEqual([]);
});

test("a field's rule demands a value at its start, as elsewhere an absent field would pass", () => {
  const misplaced = (rule, place, isFirst) => {
    if (typeof rule === "function") return !isFirst && [needed, given].includes(rule) ? place : [];
    return Array.isArray(rule)
      ? rule.flatMap((part, index) => misplaced(part, place, isFirst && index === 0))
      : Object.entries(rule).flatMap(([key, part]) => misplaced(part, `${place}.${key}`, true));
  };
  expect(misplaced({ a: [needed], b: [{}, given] }, "")).toEqual([".b"]);
  expect(misplaced(TABLES, "")).toEqual([]);
});

test("every entry in the shared tables corrects some embedded minor's spec", () => {
  const fields = embeddedMinors()
    .flatMap((minor) => Object.values(embeddedApi(minor).types))
    .flatMap(({ className, fields }) =>
      fields.map((field) => [
        `${className.replace(/V\d+((alpha|beta)\d+)?/, "")}.${field.name}`,
        field,
      ]),
    );
  const idle = (table, isCorrected) => {
    const corrected = new Set(fields.filter(([, field]) => isCorrected(field)).map(([key]) => key));
    return Object.entries(table)
      .flatMap(([name, entry]) =>
        (Array.isArray(entry) ? entry : Object.keys(entry)).map((field) => `${name}.${field}`),
      )
      .filter((key) => !corrected.has(key));
  };
  expect(idle(required.waived, (field) => field.required)).toEqual([]);
  expect(idle(required.mayBeEmpty, (field) => field.required)).toEqual([]);
  expect(idle(required.demanded, (field) => !field.required)).toEqual([]);
  expect(idle(unlistedEnums, ({ shape }) => shape.type === "string" && !shape.enum)).toEqual([]);
});

test.each(embeddedMinors())("the validator wants all that %s is said to require", (minor) => {
  const api = embeddedApi(minor);
  const [requiredIn, classOf] = [requiredOnServer(api), modelClasses(api)];
  const lists = new Set(api.kinds.filter((kind) => kind.listOf).map((kind) => kind.type));
  const unchecked = Object.values(api.types)
    .filter(({ id }) => !lists.has(id))
    .flatMap((type) =>
      requiredIn(type)
        // For a number or a boolean, the validator's rules decide.
        .filter(({ shape }) => !/^(integer|number|boolean)$/.test(shape.type))
        .filter(({ name }) => !traitsOf(classOf(type.id)).required.includes(name))
        .map(({ name }) => `${type.id}.${name}`),
    );
  // This one must be given but may be empty, which a rule of its own says.
  expect(unchecked).toEqual(["batch/v1/SuccessPolicy.rules"]);
});

test.each([
  ["core/v1/Container", ["image", "name"]],
  ["rbac.authorization.k8s.io/v1/RoleRef", ["kind", "name"]],
  ["core/v1/ContainerStatus", []],
])("the server requires of %s the fields %j", (id, names) => {
  expect(requiredOnServer(api)(api.types[id]).map(({ name }) => name)).toEqual(names);
});

test("an enum that a spec lost is still known and enforced", () => {
  const type = api.types["admissionregistration.k8s.io/v1alpha1/MutatingAdmissionPolicySpec"];
  const field = type.fields.find(({ name }) => name === "reinvocationPolicy");
  expect(field.shape.enum).toBeUndefined();
  expect(enumOnServer(type, field)).toEqual(["IfNeeded", "Never"]);
  const problemsWith = (reinvocationPolicy) =>
    validate(modelClasses(api)(type.id), { reinvocationPolicy }).filter(
      ({ path }) => path === "reinvocationPolicy",
    );
  expect(problemsWith("Sometimes")).toMatchObject([{ severity: "error" }]);
  expect(problemsWith("Never")).toEqual([]);
});

test.each([
  ["1.34", "core/v1/PodSpec", "resources", ["PodLevelResources"]],
  ["1.31", "core/v1/PodSpec", "resources", []],
  // Volume embeds the struct that declares this field.
  ["1.33", "core/v1/Volume", "image", ["ImageVolume"]],
  ["1.34", "core/v1/PodSpec", "containers", []],
])("in %s, %s.%s is behind the gates %j", (minor, type, field, gates) => {
  expect(featureGatesOf(minor, type, field)).toEqual(gates);
});

test("a lifecycle has what was announced, and what happened where that differs", () => {
  expect(lifecycleOf("batch/v1beta1", "CronJobList")).toEqual({
    since: "1.15",
    deprecatedIn: "1.21",
    removedIn: "1.25",
  });
  // Its Go type says that it came in 1.27 and would go in 1.33.
  expect(lifecycleOf("networking.k8s.io/v1alpha1", "ServiceCIDR")).toMatchObject({
    since: "1.29",
    removedIn: "1.31",
  });
  expect(lifecycleOf("resource.k8s.io/v1beta2", "DeviceClass").removalPlannedIn).toBe("1.39");
  expect(lifecycleOf("example.com/v1", "Deployment")).toBeUndefined();
});
