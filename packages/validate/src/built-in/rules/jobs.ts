import {
  absent,
  type Check,
  exactlyOne,
  fields,
  given,
  notEmpty,
  notNegative,
  oneOf,
  type Rules,
  required,
  text,
  unique,
} from "../checks.js";
import { isSchedule } from "./cron.js";
import { podTemplate } from "./pods.js";
import { labelSelector, selectsTemplate } from "./selectors.js";

const restartPolicy: Check = (spec) => {
  const policy = spec.get("template", "spec", "restartPolicy");
  if (!policy.parent?.present) return;
  if (!policy.text || policy.text === "Always") {
    policy.fail('must be "OnFailure" or "Never" in a Job; its default is "Always"');
  } else if (spec.get("podFailurePolicy").present && policy.text === "OnFailure") {
    policy.fail('must be "Never" when podFailurePolicy is set');
  }
};

const indexing: Check = (spec) => {
  if (spec.get("completionMode").text !== "Indexed") {
    for (const key of ["backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"]) {
      absent("unless completionMode is Indexed")(spec.get(key));
    }
  } else if (spec.get("parallelism").present && !spec.get("completions").present) {
    spec.get("completions").missing("when completionMode is Indexed");
  }
  const failed = spec.get("maxFailedIndexes");
  if (!spec.get("backoffLimitPerIndex").present) absent("without backoffLimitPerIndex")(failed);
  if (failed.number > spec.get("completions").number)
    failed.fail("must not be more than completions");
};

/** A server's list of zones may be newer than this program's, so an unknown one is no error. */
const knownZone: Check = (zone) => {
  try {
    if (zone.text) new Intl.DateTimeFormat("en", { timeZone: zone.text });
  } catch {
    zone.warn("is not a known time zone");
  }
};

export const jobs: Rules = {
  V1SuccessPolicy: fields({ rules: given }),
  V1Job: fields({ spec: required }, (job) => {
    const spec = job.get("spec");
    if (spec.get("manualSelector").filled) {
      required(spec.get("selector"));
      selectsTemplate(spec);
      return;
    }
    const name = job.get("metadata", "name");
    if (name.text.length > 63) name.fail("must be at most 63 characters, as it becomes a label");
    // An exported Job has the selector that the server made for it.
    const chosen = spec
      .get("selector", "matchLabels")
      .keys.some((key) => !/(controller-uid|job-name)$/.test(key));
    if (chosen) spec.get("selector").fail("must not be set unless manualSelector is true");
  }),
  V1JobSpec: fields(
    {
      parallelism: notNegative,
      completions: notNegative,
      activeDeadlineSeconds: notNegative,
      backoffLimit: notNegative,
      backoffLimitPerIndex: notNegative,
      maxFailedIndexes: notNegative,
      ttlSecondsAfterFinished: notNegative,
      completionMode: notEmpty,
      podReplacementPolicy: notEmpty,
      selector: labelSelector,
      template: podTemplate,
    },
    restartPolicy,
    indexing,
  ),
  V1PodFailurePolicyRule: exactlyOne("onExitCodes", "onPodConditions"),
  V1PodFailurePolicyOnExitCodesRequirement: fields({ values: unique() }),
  V1PodFailurePolicyOnPodConditionsPattern: fields({ status: oneOf("True", "False", "Unknown") }),
  V1CronJob: fields({ spec: required }),
  V1CronJobSpec: fields({
    schedule: text(
      isSchedule,
      'must be five cron fields, as in "*/5 * * * *", or a name such as "@hourly"',
    ),
    timeZone: [
      notEmpty,
      text(
        (zone) => /^[-+.\w/]+$/.test(zone) && zone.toLowerCase() !== "local",
        'must be a time zone such as "Europe/Paris"',
      ),
      knownZone,
    ],
    startingDeadlineSeconds: notNegative,
    successfulJobsHistoryLimit: notNegative,
    failedJobsHistoryLimit: notNegative,
    jobTemplate: fields({ spec: [required, fields({ selector: absent("in a CronJob") })] }),
  }),
};
