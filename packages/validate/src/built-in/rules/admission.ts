import {
  between,
  type Check,
  each,
  exactlyOne,
  fields,
  notEmpty,
  oneOf,
  type Rules,
  required,
  text,
  unique,
} from "../checks.js";
import {
  absolutePath,
  dnsLabel,
  dnsSubdomain,
  domain,
  portNumber,
  qualifiedName,
} from "../names.js";
import { labelSelector } from "./selectors.js";

const operationRule = fields({
  operations: required,
  apiGroups: required,
  apiVersions: [required, each(notEmpty)],
  resources: [required, each(notEmpty)],
  scope: [notEmpty, oneOf("Cluster", "Namespaced", "*")],
});

const matching = fields({
  matchPolicy: notEmpty,
  namespaceSelector: labelSelector,
  objectSelector: labelSelector,
});

const conditions = fields({
  failurePolicy: notEmpty,
  matchConditions: [unique("name"), each(fields({ name: qualifiedName }))],
});

const harmless: Check = (effects) =>
  /^(Some|Unknown)$/.test(effects.text) && oneOf("None", "NoneOnDryRun")(effects);

const webhook = fields(
  {
    name: domain(3),
    sideEffects: harmless,
    timeoutSeconds: between(1, 30),
    admissionReviewVersions: [unique(), each(notEmpty, dnsLabel)],
    clientConfig: fields(
      {
        url: text((url) => /^https:\/\//i.test(url), "must be an https URL"),
        service: fields({ path: absolutePath, port: portNumber }),
      },
      exactlyOne("url", "service"),
    ),
  },
  matching,
  conditions,
);

const webhooks = fields({ webhooks: [unique("name"), each(webhook)] });

export const admission: Rules = {
  V1ValidatingWebhookConfiguration: webhooks,
  V1MutatingWebhookConfiguration: webhooks,
  V1RuleWithOperations: operationRule,
  V1NamedRuleWithOperations: operationRule,
  V1MatchResources: matching,
  V1ValidatingAdmissionPolicy: fields({ spec: required }),
  V1ValidatingAdmissionPolicySpec: fields(
    {
      matchConstraints: [required, fields({ resourceRules: required })],
      auditAnnotations: unique("key"),
    },
    conditions,
  ),
  V1ValidatingAdmissionPolicyBinding: fields({ spec: required }),
  V1ValidatingAdmissionPolicyBindingSpec: fields({
    policyName: [required, dnsSubdomain],
    validationActions: [required, unique()],
  }),
};
