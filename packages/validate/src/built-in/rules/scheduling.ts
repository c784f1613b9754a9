import {
  absent,
  atMostItems,
  between,
  type Check,
  each,
  fields,
  forbidden,
  notEmpty,
  oneOf,
  positive,
  type Rules,
  required,
  since,
  text,
  unlessZero,
} from "../checks.js";
import { dnsLabel, dnsSubdomain, labels, labelValue, qualifiedName } from "../names.js";
import { labelSelector, valuesFitOperator } from "./selectors.js";

const weighted = fields({ weight: [required, unlessZero(between(1, 100))] });

const toleration: Check = (field) => {
  const operator = field.get("operator");
  if (field.get("key").filled) qualifiedName(field.get("key"));
  else if (operator.text !== "Exists") operator.fail("must be Exists when key is empty");
  if (operator.text === "Exists") forbidden("when operator is Exists")(field.get("value"));
  else labelValue(field.get("value"));
  if (field.get("effect").text !== "NoExecute") {
    absent("unless effect is NoExecute")(field.get("tolerationSeconds"));
  }
};

export const scheduling: Rules = {
  V1Toleration: toleration,
  V1Taint: fields({ key: qualifiedName, value: labelValue }),
  V1NodeSelectorTerm: fields({
    matchExpressions: each(fields({ key: qualifiedName }, valuesFitOperator)),
    matchFields: each(
      fields({
        key: oneOf("metadata.name"),
        operator: oneOf("In", "NotIn"),
        values: [required, atMostItems(1), each(notEmpty, dnsSubdomain)],
      }),
    ),
  }),
  V1NodeSelector: fields({
    nodeSelectorTerms: since(
      33,
      each(fields({ matchExpressions: each(fields({ values: each(labelValue) })) })),
    ),
  }),
  V1PreferredSchedulingTerm: weighted,
  V1WeightedPodAffinityTerm: weighted,
  V1PodAffinityTerm: fields({
    labelSelector,
    namespaceSelector: labelSelector,
    namespaces: each(notEmpty, dnsLabel),
    topologyKey: qualifiedName,
    matchLabelKeys: each(qualifiedName),
    mismatchLabelKeys: each(qualifiedName),
  }),
  V1TopologySpreadConstraint: fields(
    {
      maxSkew: [required, unlessZero(positive)],
      minDomains: positive,
      labelSelector,
      matchLabelKeys: each(qualifiedName),
      nodeAffinityPolicy: notEmpty,
      nodeTaintsPolicy: notEmpty,
    },
    (constraint) => {
      if (constraint.get("whenUnsatisfiable").text !== "ScheduleAnyway") return;
      absent("unless whenUnsatisfiable is DoNotSchedule")(constraint.get("minDomains"));
    },
  ),
  V1PriorityClass: (priority) => {
    const name = priority.get("metadata", "name");
    if (/^system-(node|cluster)-critical$/.test(name.text)) return;
    text((own) => !own.startsWith("system-"), 'must not start with "system-"')(name);
    between(-(2 ** 31), 1e9)(priority.get("value"));
    notEmpty(priority.get("preemptionPolicy"));
  },
  V1RuntimeClass: fields({ handler: dnsLabel, scheduling: fields({ nodeSelector: labels }) }),
};
