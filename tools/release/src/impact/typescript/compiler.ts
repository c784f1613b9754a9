import type TS from "typescript";
import type { Config } from "./configs.js";

export interface Compilation {
  config: Config | undefined;
  /** What to set whatever the config says. */
  overrides: TS.CompilerOptions;
  rootNames: string[];
  /** By file name, texts that take the place of those on the disk. */
  texts?: Map<string, string>;
}

/** Makes programs. Each takes from the one before it the declaration files that they share. */
export function compilerOf(ts: typeof TS): (compilation: Compilation) => TS.Program {
  let parsed = new Map<string, TS.SourceFile | undefined>();
  return ({ config, overrides, rootNames, texts }) => {
    const given = config?.options ?? {};
    const resolution = {
      module: ts.ModuleKind.ESNext,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
    };
    const options = {
      ...(given.module === undefined && given.moduleResolution === undefined ? resolution : {}),
      target: ts.ScriptTarget.ES2022,
      ...given,
      allowJs: true,
      ...overrides,
    };
    const onDisk = ts.createCompilerHost(options);
    onDisk.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeInfo;
    const earlier = parsed;
    parsed = new Map();
    const getSourceFile: TS.CompilerHost["getSourceFile"] = (name, version) => {
      const text = texts?.get(name);
      if (text !== undefined) return ts.createSourceFile(name, text, version);
      if (!/\.d\.[cm]?ts$/.test(name)) return onDisk.getSourceFile(name, version);
      const key = `${name} ${typeof version === "object" && version.impliedNodeFormat}`;
      parsed.set(key, earlier.get(key) ?? onDisk.getSourceFile(name, version));
      return parsed.get(key);
    };
    // As in an editor, a referenced project's values are read from its sources, built or not.
    const host = { ...onDisk, getSourceFile, useSourceOfProjectReferenceRedirect: () => true };
    const { projectReferences } = config ?? {};
    return ts.createProgram({ rootNames, options, host, projectReferences });
  };
}
