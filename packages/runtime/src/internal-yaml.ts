/**
 * The YAML reader without the writer and its library, which the command would load for nothing.
 * Nothing here is promised to users.
 *
 * @packageDocumentation
 * @internal
 */

export * from "./yaml/document.js";
export { readDocuments } from "./yaml/read-documents.js";
