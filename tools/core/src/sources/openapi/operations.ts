import { stringifyJson } from "@kindsmith/runtime/v1";
import type { Operation, Parameter, Shape } from "../../model/api.js";
import { compareText } from "../../model/collections.js";
import { compact } from "../../model/compact.js";
import type { Node } from "../io/node.js";
import { readGvk } from "../schema/api-names.js";
import { unescapeStep } from "./references.js";

const METHODS = ["delete", "get", "head", "options", "patch", "post", "put"];

/** Reads the paths of OpenAPI v2 and v3 documents. Equal parameters are stored once. */
export function readOperations(
  documents: Node[],
  readShape: (schema: Node) => Shape,
): { operations: Operation[]; parameters: Parameter[] } {
  const parameters: Parameter[] = [];
  const indexes = new Map<string, number>();
  const intern = (node: Node): number => {
    const schema = node.get("schema").present ? node.get("schema") : node;
    const { checks: _checks, ...shape } = readShape(schema);
    const parameter = compact<Parameter>({
      name: node.get("name").string(),
      in: node.get("in").value as Parameter["in"],
      shape,
      required: node.get("required").flag(),
      description: node.get("description").text(),
    });
    const key = stringifyJson(parameter);
    if (!indexes.has(key)) indexes.set(key, parameters.push(parameter) - 1);
    return indexes.get(key) as number;
  };

  const paths = new Map<string, { item: Node; document: Node }>();
  for (const document of documents) {
    for (const [path, item] of document.get("paths").entries()) paths.set(path, { item, document });
  }
  const operations: Operation[] = [];
  for (const [path, { item, document }] of [...paths].sort(([a], [b]) => compareText(a, b))) {
    for (const method of METHODS) {
      const node = item.get(method);
      if (!node.present) continue;
      const all = [...item.get("parameters").items(), ...node.get("parameters").items()].map(
        (parameter) => dereference(parameter, document),
      );
      const gvk = node.get("x-kubernetes-group-version-kind");
      const responses = node.get("responses").entries();
      operations.push(
        compact<Operation>({
          id: node.get("operationId").text() ?? `${method} ${path}`,
          method,
          path,
          description: node.get("description").text(),
          action: node.get("x-kubernetes-action").text(),
          kind: gvk.present ? readGvk(gvk) : undefined,
          parameters: all
            .filter((p) => p.get("in").value === "path" || p.get("in").value === "query")
            .sort((a, b) => compareText(a.get("name").string(), b.get("name").string()))
            .map(intern),
          body: readBody(node, all, readShape),
          responses: responses.map(([status, response]) => {
            const schema = schemaOf(response);
            return compact({ status, shape: schema && readShape(schema) });
          }),
        }),
      );
    }
  }
  return { operations, parameters };
}

function readBody(
  operation: Node,
  parameters: Node[],
  readShape: (schema: Node) => Shape,
): Operation["body"] {
  const body = parameters.find((p) => p.get("in").value === "body") ?? operation.get("requestBody");
  const schema = schemaOf(body);
  if (!schema) return undefined;
  return compact({
    shape: readShape(schema),
    contentTypes: [...operation.get("consumes").strings(), ...contentTypesOf(body)].sort(),
    required: body.get("required").flag(),
  });
}

function contentTypesOf(message: Node): string[] {
  return message
    .get("content")
    .entries()
    .map(([type]) => type);
}

/** v2 has the schema on the message; v3 repeats it under each content type. */
function schemaOf(message: Node): Node | undefined {
  const content = message.get("content").entries();
  return [message, ...content.map(([, media]) => media)]
    .map((holder) => holder.get("schema"))
    .find((schema) => schema.present);
}

function dereference(parameter: Node, document: Node): Node {
  const reference = parameter.get("$ref");
  if (!reference.present) return parameter;
  const steps = reference.string().split("/").slice(1).map(unescapeStep);
  const target = steps.reduce((node, step) => node.get(step), document);
  return target.present ? target : reference.fail(`${reference.string()} is not defined`);
}
