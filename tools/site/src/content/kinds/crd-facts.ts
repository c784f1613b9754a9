import type { Api, CrdManifest, Field, Kind, Shape, TypeDef } from "@kindsmith/core/model/api";
import { typeOf } from "@kindsmith/core/model/query";
import type { PrinterColumn } from "../../shared/pages";

/** What kubectl knows of a kind. */
export interface KubectlFacts {
  shortNames: string[];
  categories: string[];
  columns: PrinterColumn[];
}

/** What CRDs say that the API model leaves out. */
export interface CrdFacts {
  kinds: Map<Kind, KubectlFacts>;
  /** The description of each item of a list, or each value of a map, that is no object. */
  itemDescriptions: Map<Field, string>;
}

interface Schema {
  description?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
  additionalProperties?: Schema;
}

interface CrdSpec {
  names: { shortNames?: unknown; categories?: unknown };
  versions: {
    name: string;
    schema?: { openAPIV3Schema?: Schema };
    additionalPrinterColumns?: unknown;
  }[];
}

const listIn = <T>(value: unknown): T[] => (Array.isArray(value) ? value.filter(Boolean) : []);

export function crdFactsOf(api: Api, crds: CrdManifest[] = []): CrdFacts {
  const facts: CrdFacts = { kinds: new Map(), itemDescriptions: new Map() };
  const visitType = (type: TypeDef, schema?: Schema) => {
    if (!type.custom) return;
    for (const field of type.fields) visit(field, field.shape, schema?.properties?.[field.name]);
  };
  const visit = (field: Field, shape: Shape, schema?: Schema) => {
    if (shape.type === "ref") return visitType(typeOf(api, shape.id), schema);
    if (shape !== field.shape && schema?.description) {
      facts.itemDescriptions.set(field, String(schema.description));
    }
    if (shape.type === "array") visit(field, shape.items, schema?.items);
    if (shape.type === "map") visit(field, shape.values, schema?.additionalProperties);
  };

  const specs = new Map(crds.map(({ metadata, spec }) => [metadata.name, spec as unknown]));
  for (const kind of api.kinds) {
    const spec = specs.get(`${kind.resource?.plural}.${kind.group}`) as CrdSpec | undefined;
    const version = spec?.versions.find(({ name }) => name === kind.version);
    if (!spec || !version) continue;
    facts.kinds.set(kind, {
      shortNames: listIn(spec.names.shortNames).map(String),
      categories: listIn(spec.names.categories).map(String),
      columns: listIn<PrinterColumn>(version.additionalPrinterColumns).map((column) => ({
        name: String(column.name),
        jsonPath: String(column.jsonPath),
        description: column.description && String(column.description),
      })),
    });
    visitType(typeOf(api, kind.type), version.schema?.openAPIV3Schema);
  }
  return facts;
}
