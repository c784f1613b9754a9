// Finds the config that each file is compiled with.

import { existsSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { isWithin } from "@kindsmith/core/paths";
import type TS from "typescript";
import type { Report } from "../report.js";

/** A config may list no file, or have the options of a later compiler. */
const HARMLESS = [18002, 18003, 5023, 5025, 6046];

export interface Config extends Omit<TS.ParsedCommandLine, "errors"> {
  files: Set<string>;
}

export class Configs {
  private readonly known = new Map<string, Config | undefined>();
  private readonly nearest = new Map<string, string | undefined>();

  constructor(
    private readonly ts: typeof TS,
    private readonly report: Report,
  ) {}

  /** The nearest config, unless that lacks the file and refers to one that lists it. */
  of(file: string): Config | undefined {
    const path = resolve(file);
    const folder = dirname(path);
    const find = (name: string) => this.ts.findConfigFile(folder, existsSync, name);
    if (!this.nearest.has(folder))
      this.nearest.set(folder, find("tsconfig.json") ?? find("jsconfig.json"));
    const name = this.nearest.get(folder);
    const own = name ? this.read(name) : undefined;
    const reached = new Set([own]);
    for (const config of reached) {
      if (config?.files.has(path)) return config;
      for (const reference of config?.projectReferences ?? [])
        reached.add(this.read(this.ts.resolveProjectReferencePath(reference)));
    }
    return own;
  }

  /** Whether the compiler wrote a file, which a person therefore does not change. */
  isOutput(file: string): boolean {
    const path = resolve(file);
    const [, stem, sort = ""] =
      /^(.*)\.(?:d\.([cm]?)ts|([cm]?)jsx?)$/.exec(path)?.filter((part) => part !== undefined) ?? [];
    if (!stem) return false;
    if ([`.${sort}ts`, ".tsx"].some((extension) => existsSync(stem + extension))) return true;
    if (this.of(file)?.files.has(path)) return false;
    return [...this.known.values()].some((config) => {
      const { outDir, declarationDir, configFilePath } = config?.options ?? {};
      const holds = (folder: string, inner: unknown) =>
        isWithin(resolve(folder), resolve(String(inner)));
      return [outDir, declarationDir].some(
        (folder) => folder && holds(folder, path) && !holds(folder, configFilePath),
      );
    });
  }

  private read(file: string): Config | undefined {
    if (this.known.has(file)) return this.known.get(file);
    const { ts } = this;
    const complain = ({ messageText }: TS.Diagnostic) =>
      this.report.addUnreadable(
        `${relative("", file)}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`,
      );
    const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: complain };
    const parsed = ts.getParsedCommandLineOfConfigFile(file, undefined, host);
    for (const problem of parsed ? ts.getConfigFileParsingDiagnostics(parsed) : [])
      if (!HARMLESS.includes(problem.code)) complain(problem);
    const config = parsed && { ...parsed, files: new Set(parsed.fileNames.map((f) => resolve(f))) };
    this.known.set(file, config);
    return config;
  }
}
