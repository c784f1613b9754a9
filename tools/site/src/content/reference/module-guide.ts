import type { TypeDef } from "@kindsmith/core/model/api";
import type { Link } from "../../shared/pages";
import { exampleSource } from "../examples/example";
import { kindsByDemand } from "../kinds/catalog";
import type { KindContext } from "../kinds/kind-page";
import { treeHref } from "../kinds/places";
import type { ModuleGuide } from "./module-page";
import type { SymbolRole } from "./symbol-section";

/** Ties the symbols of a generated module to the kinds and types that they stand for. */
export function moduleGuide(
  context: KindContext,
  target: "models" | "pulumi",
  path: string,
): ModuleGuide {
  const { edition, examples } = context;
  const isWritten = (kind: string) => Number(examples.some((each) => each.kind === kind));
  const kinds = kindsByDemand(edition)
    .filter(({ type }) => edition.api.types[type]?.module === path)
    .sort((a, b) => isWritten(b.kind) - isWritten(a.kind));
  let example: string | undefined;
  for (const kind of kinds) {
    example ??= exampleSource(edition, kind, examples)?.programs.find(
      (program) => program.target === target,
    )?.code;
  }
  const rolesIn =
    target === "models" ? modelRoles : path.startsWith("types/") ? typeRoles : resourceRoles;
  const roles = new Map(rolesIn(context, path));
  return { example, roleOf: (name) => roles.get(name) ?? {} };
}

type Roles = [name: string, role: SymbolRole][];

function linksOf(hrefs: Record<string, string | undefined>): Link[] {
  return Object.entries(hrefs).flatMap(([label, href]) => (href ? [{ label, href }] : []));
}

function typesIn({ edition }: KindContext, module: string): TypeDef[] {
  return Object.values(edition.api.types).filter((type) => type.module === module);
}

function modelRoles(context: KindContext, path: string): Roles {
  const { edition, symbols } = context;
  const types = typesIn(context, path);
  const kinds = new Set(kindsByDemand(edition).map(({ type }) => type));
  const classes: Roles = types.map(({ id, name, className }) => [
    className,
    {
      group: kinds.has(id) ? "Kinds" : undefined,
      links: linksOf({
        "Field tree": treeHref(edition, id),
        Pulumi: symbols.find(edition.pulumi, path, name)?.href,
      }),
    },
  ]);
  const arguments_: Roles = types.map(({ className }) => [
    `${className}Init`,
    {
      group: "Constructor arguments",
      links: linksOf({ Class: symbols.find(edition.models, path, className)?.href }),
    },
  ]);
  // A class that is named like another's argument keeps its name.
  return [...arguments_, ...classes];
}

function resourceRoles(context: KindContext, path: string): Roles {
  const { edition, symbols } = context;
  const find = (name: string) => symbols.find(edition.pulumi, path, name);
  const kinds = new Set(edition.api.kinds.map(({ type }) => type));
  const types = typesIn(context, path).filter(({ id }) => kinds.has(id));
  return [
    ["Patch", "Patch resources"],
    ["", "Resources"],
  ].flatMap(([suffix, group]) =>
    types.flatMap(({ id, name, className }): Roles => {
      const resource = name + suffix;
      const tree = { "Field tree": treeHref(edition, id) };
      const Model = symbols.find(edition.models, path, className)?.href;
      const inputs = find(`${resource}Args`);
      const argumentLinks = linksOf({ ...tree, Resource: find(resource)?.href });
      return [
        [`${resource}Args`, { group: "Resource inputs", fields: "Inputs", links: argumentLinks }],
        [resource, { group, fields: "Outputs", inputs, links: linksOf({ ...tree, Model }) }],
      ];
    }),
  );
}

/** The roles in `types/<group>/<version>/input` and `output`. A built-in group has a short name there. */
function typeRoles(context: KindContext, path: string): Roles {
  const { edition, symbols } = context;
  const [, folder, version, side] = path.split("/");
  const isInput = side === "input";
  const twin = `types/${folder}/${version}/${isInput ? "output" : "input"}`;
  const isHere = ({ module, custom }: TypeDef) =>
    (custom ? module : module.replace(/\.[^/]*/, "")) === `${folder}/${version}`;
  return Object.values(edition.api.types)
    .filter(isHere)
    .flatMap(({ id, name }) =>
      [`${name}Patch`, name].map((each): Roles[number] => [
        each,
        {
          group: isInput ? "Input types" : "Output types",
          fields: isInput ? "Inputs" : "Outputs",
          links: linksOf({
            "Field tree": treeHref(edition, id),
            [isInput ? "As an output" : "As an input"]: symbols.find(edition.pulumi, twin, each)
              ?.href,
          }),
        },
      ]),
    );
}
