import { constructorCalls, type ExampleWriter, typeOf } from "../kit/index.js";

export const example: ExampleWriter = (objects, width) => ({
  label: "Model",
  language: "ts",
  code: constructorCalls(objects, width, ({ edition, kind, manifest }) => {
    const { apiVersion: _apiVersion, kind: _kind, ...fields } = manifest;
    return { className: typeOf(edition.api, kind.type).className, args: [fields] };
  }),
});
