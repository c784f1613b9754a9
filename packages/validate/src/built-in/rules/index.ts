import type { Rules } from "../checks.js";
import { access } from "./access.js";
import { admission } from "./admission.js";
import { autoscaling } from "./autoscaling.js";
import { configuration } from "./configuration.js";
import { containers } from "./containers.js";
import { environment } from "./environment.js";
import { extensions } from "./extensions.js";
import { jobs } from "./jobs.js";
import { networking } from "./networking.js";
import { pods } from "./pods.js";
import { quotas } from "./resources.js";
import { scheduling } from "./scheduling.js";
import { services } from "./services.js";
import { storage } from "./storage.js";
import { volumes } from "./volumes.js";
import { workloads } from "./workloads.js";

export const TABLES: Rules[] = [
  access,
  admission,
  autoscaling,
  configuration,
  containers,
  environment,
  extensions,
  jobs,
  networking,
  pods,
  quotas,
  scheduling,
  services,
  storage,
  volumes,
  workloads,
];

/** The rules that the spec leaves out, by model class. A class has the same name in every minor. */
export const RULES = new Map<string, Rules[string]>(TABLES.flatMap(Object.entries));
