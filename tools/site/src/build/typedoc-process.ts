import { type ChildProcess, fork } from "node:child_process";
import type { ReflectedModule, ReflectionJob } from "../content/reference/reflected";
import { ownFile } from "./own-files";

/** Takes one job after another, so that each gains from what TypeDoc read for those before it. */
export class TypeDocProcess {
  /** It starts with the first job, because all results may be in the cache. */
  private child?: ChildProcess;

  reflect(job: ReflectionJob): Promise<ReflectedModule[]> {
    this.child ??= fork(ownFile("typedoc-worker.js"), { execArgv: [] });
    const { child } = this;
    return new Promise((resolve, reject) => {
      const fail = (status: number | null, signal: string | null) =>
        reject(new Error(`TypeDoc ended with ${signal ?? status}`));
      child.once("exit", fail).once("message", (modules) => {
        child.off("exit", fail);
        resolve(modules as ReflectedModule[]);
      });
      child.send(job);
    });
  }

  stop(): void {
    this.child?.kill();
  }
}
