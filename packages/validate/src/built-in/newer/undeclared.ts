// The newer rules that stand in the server's code, and in no tag.

import { has, textAt } from "../../members.js";
import { atMostOne, demand, each, mustBe, mustNot, needs } from "../checks.js";
import { apply, type Check, type Rule, required } from "../rule.js";

const comparedNumber: Check = (toleration) =>
  /^[GL]t$/.test(textAt(toleration, "operator")) &&
  apply(toleration, { value: needs(mustBe("an integer when operator is Gt or Lt", /^[-+]?\d+$/)) });

const noRestart = mustNot(
  "be RestartContainer in an init container, unless its restartPolicy is Always",
  /^RestartContainer$/,
);

const resizedInit: Check = (container) =>
  textAt(container, "restartPolicy") === "Always" ||
  apply(container, { resizePolicy: each({ restartPolicy: noRestart }) });

const tokensInSecrets: Check = (spec) =>
  has(spec, "serviceAccountTokenInSecrets") &&
  demand(spec, "tokenRequests", "with serviceAccountTokenInSecrets");

const devicesOrCounters = { since: 35, rule: atMostOne("devices", "sharedCounters") };

/** By class, a rule and the first minor that is known to have it. */
export const UNDECLARED: Record<string, { since: number; rule: Rule }> = {
  V1CSIDriverSpec: { since: 35, rule: tokensInSecrets },
  V1ImageVolumeSource: { since: 37, rule: { reference: required } },
  V1PodSpec: { since: 36, rule: { initContainers: each(resizedInit) } },
  V1Toleration: { since: 35, rule: comparedNumber },
  V1ResourceSliceSpec: devicesOrCounters,
  V1beta1ResourceSliceSpec: devicesOrCounters,
  V1beta2ResourceSliceSpec: devicesOrCounters,
};
