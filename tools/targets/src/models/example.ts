import { constructorCalls, type ExampleObject, type ExampleWriter, typeOf } from "../kit/index.js";

function callOf({ edition, kind, manifest }: ExampleObject) {
  const { apiVersion: _apiVersion, kind: _kind, ...fields } = manifest;
  return { className: typeOf(edition.api, kind.type).className, args: [fields] };
}

export const example: ExampleWriter = (objects, width, isFile) => ({
  label: "Model",
  language: "ts",
  code: constructorCalls(objects, width, callOf, isFile),
});
