import {
  type CrdManifest,
  ModuleFile,
  type ModuleRef,
  type OutputFile,
  parsedJson,
  stringLiteral,
} from "../kit/index.js";
import { PULUMI } from "./members.js";
import { LOAD_OFFICIAL_MANIFEST } from "./resource-modules.js";

const PATH = "dist/crds";

/** The `crds` subpath. No other module imports it, so only its users load the CRDs. */
export function crdsModule(crds: CrdManifest[], runtime: ModuleRef): OutputFile[] {
  const code = new ModuleFile(PATH, "js", ["crds", "Crds"]);
  code.add("const crds = [");
  for (const crd of crds) code.add(`  ${parsedJson(crd)},`);
  code.add("];");
  const parameters = [code.namespace(PULUMI, "pulumi"), LOAD_OFFICIAL_MANIFEST, "crds"];
  const factory = `${code.namespace(runtime, "runtime")}.crdsClass`;
  code.exportAlias(`${factory}(${parameters.join(", ")})`, "Crds");
  return [declarations(crds), code.render()];
}

function declarations(crds: CrdManifest[]): OutputFile {
  const file = new ModuleFile(PATH, "d.ts", ["Crds", "CrdsArgs"]);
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
