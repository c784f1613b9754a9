import { crdList, crdsByGroup, joinedCrdLists } from "../crd-lists.js";
import {
  type CrdManifest,
  ModuleFile,
  type ModuleRef,
  type OutputFile,
  stringLiteral,
} from "../kit/index.js";
import { PULUMI } from "./members.js";
import { LOAD_OFFICIAL_MANIFEST } from "./resource-modules.js";

const PATH = "dist/crds";

const dataOf = (group: string) => ({ file: `dist/_crds/${group}` });

/** The `crds` subpath. No other module imports it, so only its users load the CRDs. */
export function allCrdsModule(crds: CrdManifest[], runtime: ModuleRef): OutputFile[] {
  const groups = crdsByGroup(crds).map(([group]) => dataOf(group));
  return crdsModule(PATH, crds, runtime, (code) => joinedCrdLists(code, groups));
}

/** The subpaths `crds/<group>`. */
export function groupCrdsModules(crds: CrdManifest[], runtime: ModuleRef): OutputFile[] {
  return crdsByGroup(crds).flatMap(([group, own]) => {
    const data = new ModuleFile(dataOf(group).file, "js");
    data.exportAlias(crdList(own), "crds");
    const list = (code: ModuleFile) => code.symbol(dataOf(group), "crds");
    return [data.render(), ...crdsModule(`${PATH}/${group}`, own, runtime, list)];
  });
}

function crdsModule(
  path: string,
  crds: CrdManifest[],
  runtime: ModuleRef,
  list: (code: ModuleFile) => string,
): OutputFile[] {
  const code = new ModuleFile(path, "js", ["crds", "Crds"]);
  code.add(`const crds = ${list(code)};`);
  const parameters = [code.namespace(PULUMI, "pulumi"), LOAD_OFFICIAL_MANIFEST, "crds"];
  const factory = `${code.namespace(runtime, "runtime")}.crdsClass`;
  code.exportAlias(`${factory}(${parameters.join(", ")})`, "Crds");
  return [declarations(path, crds), code.render()];
}

function declarations(path: string, crds: CrdManifest[]): OutputFile {
  const file = new ModuleFile(path, "d.ts", ["Crds", "CrdsArgs"]);
  const pulumi = file.namespace(PULUMI, "pulumi");
  const names = crds.map(({ metadata }) => `    | ${stringLiteral(metadata.name)}`);
  file.add(`/** The arguments of \`Crds\`. */
export interface CrdsArgs {
  /** The CRDs to install. All of them by default. */
  include?: ReadonlyArray<
${names.join("\n")}
  >;
  /** Takes over CRDs that something else installed, where a difference would be a conflict. */
  force?: boolean;
}
/**
 * Installs the CRDs that this package's types were made from. A resource that has it in
 * \`dependsOn\` waits until they are established.
 *
 * Deleting a CRD deletes all of its objects, so the CRDs stay in the cluster when Pulumi deletes
 * this resource, unless the option \`retainOnDelete\` is \`false\`.
 */
export declare class Crds extends ${pulumi}.ComponentResource {
  /** The resource of each installed CRD, in order of name. */
  readonly definitions: ${pulumi}.CustomResource[];
  constructor(name: string, args?: CrdsArgs, opts?: ${pulumi}.ComponentResourceOptions);
}`);
  return file.render();
}
