import { withoutDroppedNulls } from "./static-types.js";

/** A statement that compiles, in a generated REST package's folder, if the object has its type. */
export function restTypeCheck(api, object) {
  const schemas = `import("./dist/${object.apiVersion}.js").components["schemas"]`;
  return `(${JSON.stringify(withoutDroppedNulls(api, object))}) satisfies ${schemas}["${object.kind}"];\n`;
}
