// A CRD as a whole: its names, versions, columns, subresources and conversion.
import {
  atMostItems,
  distinct,
  each,
  exactlyOne,
  fields,
  notEmpty,
  oneOf,
  required,
  text,
} from "../built-in/checks.js";
import { portNumber } from "../built-in/names.js";
import { checkCrdBasics } from "../built-in/rules/extensions.js";
import { isRequestUri } from "../custom/formats.js";
import { type Field, isObject } from "../field.js";
import { isDns1035Label, isDnsSubdomain } from "../syntax.js";
import { checkDefaults } from "./defaults.js";
import { itemsOf, membersSchema, propertiesOf, RULES } from "./keywords.js";
import { checkRules, schemaAt } from "./rules.js";
import { checkStructure } from "./structure.js";
import { surveyOf } from "./survey.js";

export function checkCrd(crd: Field): void {
  const { old, problems } = crd.report;
  const spec = crd.get("spec");
  checkCrdBasics(crd);
  checkApproval(crd);
  names(spec.get("names"));
  checkConversion(spec.get("conversion"));
  const unpruned = spec.get("preserveUnknownFields");
  if (unpruned.filled && !old?.get("spec", "preserveUnknownFields").filled) {
    unpruned.fail(
      "must not be true; set x-kubernetes-preserve-unknown-fields in the schema instead",
    );
  }
  if (old) checkUpdate(crd, old);

  const stored = new Set(
    old && itemsOf(old.get("spec"), "versions").map(schemaOf).flatMap(expressionsOf),
  );
  const versions = itemsOf(spec, "versions");
  let faultless: unknown;
  for (const entry of versions) {
    version(entry);
    const schema = schemaOf(entry);
    if (!isObject(schema.value)) continue;
    // A version often has the schema of the one before, which is then checked once.
    const start = problems.length;
    if (!isSameJson(schema.value, faultless) && !checkSchema(schema, stored)) continue;
    if (problems.length === start) faultless = schema.value;
    checkSelectable(entry.get("selectableFields"), schema);
    if (entry.get("subresources", "status").present) checkRootOfStatus(schema);
  }
}

/** Each check takes for granted what the one before it checks. False if the schema is not structural. */
function checkSchema(schema: Field, stored: ReadonlySet<string>): boolean {
  const { problems } = schema.report;
  const start = problems.length;
  const hasErrors = () => problems.slice(start).some(({ severity }) => severity === "error");
  const survey = surveyOf(schema);
  checkStructure(schema, survey.structure);
  if (hasErrors()) return false;
  checkRules(schema, survey.rules, stored);
  if (!hasErrors()) checkDefaults(schema, survey.defaults);
  return true;
}

function isSameJson(one: unknown, other: unknown): boolean {
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return one === other;
  const [entries, members] = [Object.entries(one), other as Record<string, unknown>];
  return (
    Array.isArray(one) === Array.isArray(other) &&
    entries.length === Object.keys(other).length &&
    entries.every(([key, value]) => Object.hasOwn(other, key) && isSameJson(value, members[key]))
  );
}

const schemaOf = (version: Field) => version.get("schema", "openAPIV3Schema");

function expressionsOf(schema: Field): string[] {
  const own = itemsOf(schema, RULES).flatMap((rule) => [
    rule.get("rule").text,
    rule.get("messageExpression").text,
  ]);
  const members = membersSchema(schema);
  return [
    ...own,
    ...[...propertiesOf(schema), ...(members ? [members] : [])].flatMap(expressionsOf),
  ];
}

const startsWithLetter = text((name) => !/^\d/.test(name), "must start with a letter");
const label = text(
  isDns1035Label,
  'must be at most 63 lower-case letters, digits or "-", starting with a letter',
);
const kindName = text(
  (name) => isDns1035Label(name.toLowerCase()),
  'must be at most 63 letters, digits or "-", starting with a letter',
);

const names = fields(
  {
    plural: startsWithLetter,
    singular: startsWithLetter,
    shortNames: each(startsWithLetter),
    categories: each(notEmpty, label),
    kind: kindName,
    listKind: kindName,
  },
  (all) => {
    const listKind = all.get("listKind");
    if (listKind.filled && listKind.value === all.get("kind").value)
      listKind.fail("must differ from kind");
    // The server makes the list's kind by adding four letters.
    if (!listKind.filled && all.get("kind").text.length > 59)
      listKind.missing("when kind is this long");
  },
);

const under = (...roots: string[]) =>
  text(
    (path) => roots.some((root) => path.startsWith(root)),
    `must start with ${roots.join(" or ")}`,
  );

const version = fields(
  {
    name: startsWithLetter,
    additionalPrinterColumns: each(
      fields({
        format: oneOf("int32", "int64", "float", "double", "byte", "date", "date-time", "password"),
      }),
    ),
    subresources: fields({
      scale: fields({
        specReplicasPath: under(".spec."),
        statusReplicasPath: under(".status."),
        labelSelectorPath: under(".spec.", ".status."),
      }),
    }),
    deprecationWarning: [
      notEmpty,
      text(
        (warning) => /^\P{Cc}{0,256}$/u.test(warning),
        "must be one line of at most 256 characters",
      ),
    ],
  },
  (entry) => {
    const warning = entry.get("deprecationWarning");
    if (warning.present && !entry.get("deprecated").filled)
      warning.fail("may be set only with deprecated: true");
  },
);

/** Groups under k8s.io and kubernetes.io belong to the Kubernetes project. */
function checkApproval(crd: Field): void {
  const key = "api-approved.kubernetes.io";
  const approval = crd.get("metadata", "annotations", key);
  const { old } = crd.report;
  if (!/(^|\.)(k8s|kubernetes)\.io$/.test(crd.get("spec", "group").text)) return;
  if (old && old.get("metadata", "annotations", key).text === approval.text) return;
  const isLink = isRequestUri(approval.text) && /^\w+:\/\/[^/]/.test(approval.text);
  if (isLink || approval.text.startsWith("unapproved")) return;
  approval.fail(
    'must be the URL of the API\'s approval, or start with "unapproved", in a group under k8s.io or kubernetes.io; or use a domain of your own',
    approval.filled ? "invalid" : "required",
  );
}

const servicePath = text(
  (path) =>
    path.startsWith("/") &&
    (path === "/" ||
      path
        .replace(/^\/|\/$/g, "")
        .split("/")
        .every(isDnsSubdomain)),
  'must start with "/", and have only lower-case letters, digits, "-" and "." in its parts',
);

const clientConfig = fields(
  {
    url: text(
      (url) => /^https:\/\/[^/?#@\s]+(\/[^?#]*)?\??#?$/i.test(url),
      "must be an https URL with no user, query or fragment",
    ),
    service: fields({ port: portNumber, path: servicePath }),
  },
  exactlyOne("url", "service"),
);

function checkConversion(conversion: Field): void {
  const webhook = conversion.get("webhook");
  const [config, versions] = [webhook.get("clientConfig"), webhook.get("conversionReviewVersions")];
  if (conversion.get("strategy").value !== "Webhook") {
    if (config.present || versions.filled)
      webhook.fail("may be set only when the strategy is Webhook");
    return;
  }
  if (!config.present) config.missing("when the strategy is Webhook");
  clientConfig(config);
  required(versions);
  each(notEmpty, label)(versions);
  distinct(versions.members());
  if (
    versions.filled &&
    !versions.members().some(({ text }) => text === "v1" || text === "v1beta1")
  ) {
    versions.fail("must include v1 or v1beta1");
  }
}

function checkSelectable(list: Field, root: Field): void {
  const paths = list.members().map((entry) => entry.get("jsonPath"));
  atMostItems(8)(list);
  distinct(paths);
  for (const path of paths.filter(({ text }) => text)) {
    if (/^\.metadata(\.|$)|\[/.test(path.text)) {
      path.fail("must be a path of plain names, outside metadata");
      continue;
    }
    const type = schemaAt(path, root)?.get("type").text;
    if (type !== undefined && !/^(string|integer|boolean)$/.test(type)) {
      path.fail("must lead to a string, an integer or a boolean");
    }
  }
}

/** The server checks `status` alone, which it could not if the root tied it to other fields. */
function checkRootOfStatus(root: Field): void {
  for (const key of [
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    "enum",
    "default",
    "minProperties",
    "maxProperties",
    "x-kubernetes-map-type",
    "x-kubernetes-embedded-resource",
  ]) {
    const given = root.get(key);
    if (given.filled || given.value === 0) {
      given.fail(
        "must not be set at the root when the version has the status subresource; use a CEL rule",
      );
    }
  }
}

function checkUpdate(crd: Field, old: Field): void {
  for (const [key, inner] of [
    ["group"],
    ["scope"],
    ["names", "kind"],
    ["names", "plural"],
  ] as const) {
    const [now, before] = [crd.get("spec", key, inner), old.get("spec", key, inner)];
    if (now.filled && before.filled && now.value !== before.value)
      now.fail("cannot be changed", "immutable");
  }
  const nameOf = (entry: Field) => entry.get("name").text;
  const kept = new Set(itemsOf(crd.get("spec"), "versions").map(nameOf));
  const storage = itemsOf(old.get("spec"), "versions").filter(
    (entry) => entry.get("storage").filled,
  );
  const inStorage = itemsOf(old.get("status"), "storedVersions").map(({ text }) => text);
  for (const name of [...inStorage, ...storage.map(nameOf)].filter((each) => !kept.has(each))) {
    crd
      .get("spec", "versions")
      .fail(
        `must keep ${name}, in which objects may be stored; migrate them and take it out of status.storedVersions first`,
        "immutable",
      );
  }
}
