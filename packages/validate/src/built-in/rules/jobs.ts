import {
  absent,
  type Check,
  exactlyOne,
  fields,
  notEmpty,
  notNegative,
  oneOf,
  type Rules,
  required,
  text,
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
};

export const jobs: Rules = {
  V1Job: fields({ spec: required }, (job) => {
    const spec = job.get("spec");
    if (spec.get("manualSelector").filled) {
      required(spec.get("selector"));
      selectsTemplate(spec);
    } else if (job.get("metadata", "name").text.length > 63) {
      job.get("metadata", "name").fail("must be at most 63 characters, as it becomes a label");
    }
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
    ],
    startingDeadlineSeconds: notNegative,
    successfulJobsHistoryLimit: notNegative,
    failedJobsHistoryLimit: notNegative,
    jobTemplate: fields({ spec: [required, fields({ selector: absent("in a CronJob") })] }),
  }),
};
