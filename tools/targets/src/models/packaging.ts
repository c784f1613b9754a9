import {
  entryPoints,
  GENERATED_NOTICE,
  type OutputFile,
  type PackagePlan,
  packageJson,
  typeOf,
} from "../kit/index.js";
import { enginesFor } from "./entry-points.js";

export function packaging(plan: PackagePlan): OutputFile[] {
  const fields = { ...entryPoints(true), dependencies: dependenciesOf(plan) };
  return [packageJson(plan, "Model classes for Kubernetes APIs", fields), readme(plan)];
}

function dependenciesOf(plan: PackagePlan): Record<string, string> {
  const { toolkit, standalone, apis: editions } = plan;
  if (standalone) {
    const engines = enginesFor(plan).length > 0 ? toolkit.dependenciesOf("validate") : {};
    return { ...engines, ...toolkit.dependenciesOf("runtime") };
  }
  if (plan.base) return { [plan.base.name]: plan.base.range };
  const borrows = editions.some(({ api }) => Object.values(api.types).some((t) => t.borrowed));
  const names = [...(borrows ? ["models"] : []), "runtime", "validate"].map(
    (n) => `@kindsmith/${n}`,
  );
  return Object.fromEntries(names.map((name) => [name, toolkit.rangeOf(name)]));
}

function readme({ name, apis: editions }: PackagePlan): OutputFile {
  const kinds = editions.flatMap(({ prefix, api }) =>
    api.kinds
      .filter((kind) => kind.resource)
      .map((kind) => typeOf(api, kind.type))
      .map(({ module, className }) => ({
        className,
        from: [name, prefix, module].filter(Boolean).join("/"),
      })),
  );
  const [first] = kinds;
  const example = first && [
    "```ts",
    `import { decode } from "${name}/codec";`,
    `import { ${first.className} } from "${first.from}";`,
    `import { validate } from "${name}/validate";`,
    "",
    "export function read(json: unknown) {",
    `  return { object: decode(${first.className}, json), problems: validate(${first.className}, json) };`,
    "}",
    "```",
    "",
  ];
  const lines = [
    `<!-- ${GENERATED_NOTICE} -->`,
    `# \`${name}\``,
    "",
    `Model classes that work with \`@kubernetes/client-node\`, and a typed client for them in \`${name}/client\`.`,
    "",
    ...(example ?? []),
    ...(editions.some(({ crds }) => crds) ? [`\`${name}/crds\` has the CRDs as data.`, ""] : []),
    "| Class | Module |",
    "|---|---|",
    ...kinds.map(({ className, from }) => `| \`${className}\` | \`${from}\` |`),
  ];
  return { path: "README.md", content: `${lines.join("\n")}\n` };
}
