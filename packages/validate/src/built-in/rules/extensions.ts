// The kinds that extend the server: CRDs and aggregated APIs.

import type { Field } from "../../field.js";
import {
  between,
  each,
  fields,
  forbidden,
  notEmpty,
  oneOf,
  type Rules,
  required,
  text,
  unique,
  unlessZero,
} from "../checks.js";
import { dnsLabel, dnsSubdomain, domain, portNumber } from "../names.js";

/** The name of these kinds is made of two of their spec's fields. */
function checkNameIs(object: Field, first: Field, second: Field): void {
  const name = object.get("metadata", "name");
  if (name.filled && first.filled && second.filled) oneOf(`${first.text}.${second.text}`)(name);
}

const rootType = fields({ type: oneOf("object") }, (schema) => {
  if (!schema.get("x-kubernetes-preserve-unknown-fields").filled) required(schema.get("type"));
});

export const extensions: Rules = {
  V1CustomResourceDefinition: (crd) =>
    checkNameIs(crd, crd.get("spec", "names", "plural"), crd.get("spec", "group")),
  V1CustomResourceDefinitionSpec: fields({
    group: domain(2),
    scope: oneOf("Cluster", "Namespaced"),
    names: fields({ plural: dnsLabel, singular: dnsLabel, shortNames: each(notEmpty, dnsLabel) }),
    versions: [
      unique("name"),
      each(
        fields({
          name: dnsLabel,
          schema: [required, fields({ openAPIV3Schema: [required, rootType] })],
        }),
      ),
      (list) => {
        const stored = list.members().filter((version) => version.get("storage").filled);
        if (list.filled && stored.length !== 1) list.fail("must have exactly one storage version");
      },
    ],
  }),
  V1CustomResourceColumnDefinition: fields({
    type: oneOf("string", "integer", "number", "boolean", "date"),
    jsonPath: text((path) => path.startsWith("."), 'must start with "."'),
  }),
  V1CustomResourceConversion: fields({ strategy: oneOf("None", "Webhook") }),
  V1APIService: fields({ spec: required }, (service) => {
    const [version, group] = [service.get("spec", "version"), service.get("spec", "group")];
    if (version.filled && version.text !== "v1") required(group);
    checkNameIs(service, version, group);
  }),
  V1APIServiceSpec: fields(
    {
      group: dnsSubdomain,
      version: [required, dnsLabel],
      groupPriorityMinimum: [required, unlessZero(between(1, 20000))],
      versionPriority: [required, unlessZero(between(1, 1000))],
      service: fields({ name: required, namespace: required, port: portNumber }),
    },
    (spec) => {
      if (!spec.get("service").present)
        forbidden("without a service")(spec.get("insecureSkipTLSVerify"));
    },
  ),
};
