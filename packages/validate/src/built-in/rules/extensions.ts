// The kinds that extend the server: CRDs, webhooks and aggregated APIs.

import type { Field } from "../../field.js";
import { isDnsSubdomain } from "../../syntax.js";
import {
  between,
  each,
  exactlyOne,
  fields,
  oneOf,
  type Rules,
  required,
  text,
  unique,
  unlessZero,
} from "../checks.js";
import { absolutePath, dnsLabel, dnsSubdomain, portNumber } from "../names.js";
import { labelSelector } from "./selectors.js";

/** The name of these kinds is made of two of their spec's fields. */
function checkNameIs(object: Field, first: Field, second: Field): void {
  const name = object.get("metadata", "name");
  if (name.filled && first.filled && second.filled) oneOf(`${first.text}.${second.text}`)(name);
}

const domain = (parts: number) =>
  text(
    (name) => isDnsSubdomain(name) && name.split(".").length >= parts,
    `must be a lower-case domain name of at least ${parts} parts`,
  );

const webhook = fields({
  name: domain(3),
  sideEffects: (value) =>
    /^(Some|Unknown)$/.test(value.text) && oneOf("None", "NoneOnDryRun")(value),
  timeoutSeconds: between(1, 30),
  namespaceSelector: labelSelector,
  objectSelector: labelSelector,
  admissionReviewVersions: unique(),
  clientConfig: fields(
    {
      url: text((url) => /^https:\/\//i.test(url), "must be an https URL"),
      service: fields({ path: absolutePath, port: portNumber }),
    },
    exactlyOne("url", "service"),
  ),
  rules: each(
    fields({
      operations: required,
      apiGroups: required,
      apiVersions: required,
      resources: required,
      scope: oneOf("Cluster", "Namespaced", "*"),
    }),
  ),
});

const webhooks = fields({ webhooks: [unique("name"), each(webhook)] });

export const extensions: Rules = {
  V1CustomResourceDefinition: (crd) =>
    checkNameIs(crd, crd.get("spec", "names", "plural"), crd.get("spec", "group")),
  V1CustomResourceDefinitionSpec: fields({
    group: domain(2),
    scope: oneOf("Cluster", "Namespaced"),
    names: fields({ plural: dnsLabel, singular: dnsLabel, shortNames: each(dnsLabel) }),
    versions: [
      unique("name"),
      each(fields({ name: dnsLabel, schema: [required, fields({ openAPIV3Schema: required })] })),
      (list) => {
        const stored = list.members().filter((version) => version.get("storage").filled);
        if (list.filled && stored.length !== 1) list.fail("must have exactly one storage version");
      },
    ],
  }),
  V1ValidatingWebhookConfiguration: webhooks,
  V1MutatingWebhookConfiguration: webhooks,
  V1APIService: fields({ spec: required }, (service) =>
    checkNameIs(service, service.get("spec", "version"), service.get("spec", "group")),
  ),
  V1APIServiceSpec: fields({
    group: dnsSubdomain,
    version: [required, dnsLabel],
    groupPriorityMinimum: [required, unlessZero(between(1, 20000))],
    versionPriority: [required, unlessZero(between(1, 1000))],
    service: fields({ name: required, namespace: required, port: portNumber }),
  }),
};
