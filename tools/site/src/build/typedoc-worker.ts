// Runs TypeDoc on each job that it is sent, in a process whose memory is freed when it ends.
import { reflect } from "../content/reference/reflect";
import type { ReflectionJob } from "../content/reference/reflected";

process.on("message", async (job: ReflectionJob) => process.send?.(await reflect(job)));
