import {
  atMostOne,
  between,
  type Check,
  fields,
  forbidden,
  notEmpty,
  notNegative,
  oneOf,
  positive,
  quantityPositive,
  type Rules,
  required,
  since,
  unlessZero,
} from "../checks.js";
import { dnsLabel, pathSegment } from "../names.js";

const reference = fields({ kind: pathSegment, name: pathSegment });

const namesGroup: Check = (target) => {
  const apiVersion = target.get("apiVersion");
  const grouped =
    apiVersion.text.includes("/") || target.get("kind").text === "ReplicationController";
  if (target.present && !grouped) apiVersion.fail('must have a group, as in "apps/v1"');
};

// A minimum of 0 depends on a feature gate.
const replicas = fields(
  {
    minReplicas: notNegative,
    maxReplicas: [required, unlessZero(positive)],
    scaleTargetRef: since(34, namesGroup),
  },
  (spec) => {
    if (spec.get("maxReplicas").number < spec.get("minReplicas").number) {
      spec.get("maxReplicas").fail("must not be less than minReplicas");
    }
    const outside = spec
      .get("metrics")
      .members()
      .some((each) => /^(Object|External)$/.test(each.get("type").text));
    if (spec.get("minReplicas").value === 0 && spec.get("metrics").filled && !outside) {
      spec.get("minReplicas").fail("may be 0 only with an Object or External metric");
    }
  },
);

/** The field that holds each type of metric. */
const SOURCES = new Map([
  ["Resource", "resource"],
  ["ContainerResource", "containerResource"],
  ["Pods", "pods"],
  ["Object", "object"],
  ["External", "external"],
]);

const metric: Check = (field) => {
  const type = field.get("type");
  oneOf(...SOURCES.keys())(type);
  if (!SOURCES.has(type.text)) return;
  const reason = `when type is ${type.text}`;
  for (const [name, key] of SOURCES) {
    if (name !== type.text) forbidden(reason)(field.get(key));
    else if (!field.get(key).present) field.get(key).missing(reason);
  }
};

const target = (...keys: string[]): Check =>
  fields({
    target: (field) => {
      if (field.present && !keys.some((key) => field.get(key).present)) {
        field.fail(`must have ${keys.join(" or ")}`, "required");
      }
    },
  });

const usage = fields(
  { target: atMostOne("averageUtilization", "averageValue") },
  target("averageUtilization", "averageValue"),
);

export const autoscaling: Rules = {
  V1HorizontalPodAutoscaler: fields({ spec: required }),
  V1HorizontalPodAutoscalerSpec: fields({ targetCPUUtilizationPercentage: positive }, replicas),
  V1CrossVersionObjectReference: reference,
  V2HorizontalPodAutoscaler: fields({ spec: required }),
  V2HorizontalPodAutoscalerSpec: replicas,
  V2CrossVersionObjectReference: reference,
  V2MetricSpec: metric,
  V2MetricIdentifier: fields({ name: pathSegment }),
  V2MetricTarget: fields({
    type: oneOf("Utilization", "Value", "AverageValue"),
    value: quantityPositive,
    averageValue: quantityPositive,
    averageUtilization: positive,
  }),
  V2ResourceMetricSource: usage,
  V2ContainerResourceMetricSource: fields({ container: dnsLabel }, usage),
  V2PodsMetricSource: target("averageValue"),
  V2ObjectMetricSource: target("value", "averageValue"),
  V2ExternalMetricSource: fields(
    { target: atMostOne("value", "averageValue") },
    target("value", "averageValue"),
  ),
  V2HPAScalingRules: fields({
    stabilizationWindowSeconds: between(0, 3600),
    selectPolicy: [notEmpty, oneOf("Max", "Min", "Disabled")],
  }),
  V2HPAScalingPolicy: fields({
    type: oneOf("Pods", "Percent"),
    value: [required, unlessZero(positive)],
    periodSeconds: [required, unlessZero(between(1, 1800))],
  }),
};
