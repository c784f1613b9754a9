// The minors that were made from Go modules, against the documents that Kubernetes published for them.
import { join } from "node:path";
import { diffApis, embeddedApi, loadApi } from "@kindsmith/codegen";
import { expect, test } from "vitest";
import { corpus, describeWithCorpus } from "../support/paths.js";

/** Each operation with its parameters in place. The snapshots of real servers lack the paths left out. */
const operationsOf = ({ operations, parameters }) =>
  operations
    .filter(({ path }) => !/^\/(logs|openid|\.well-known)\//.test(path))
    .map((operation) => ({
      ...operation,
      parameters: operation.parameters.map((index) => parameters[index]),
    }));

/** Only a server's warnings, which no document holds, say that a version of a kind is deprecated. */
const withoutDeprecation = ({ deprecated, ...rest }) => rest;

describeWithCorpus("an embedded minor", () => {
  test.each(["1.35", "1.36"])("%s equals its published document", async (minor) => {
    const published = await loadApi([join(corpus, `upstream/with-enums/${minor}.json`)]);
    const ours = embeddedApi(minor);

    const { changes, caveats } = diffApis(published, ours);
    const isWarning = ({ path, message, after }) =>
      !path && /^Deprecat(ed|.* is deprecated) in v1\.\d+\+/.test(`${message} ${after}`);
    expect(changes.filter((change) => !isWarning(change))).toEqual([]);
    expect(caveats).toEqual([]);

    const [types, kinds] = [(api) => Object.values(api.types), (api) => api.kinds];
    expect(types(ours).map(withoutDeprecation)).toEqual(types(published).map(withoutDeprecation));
    expect(kinds(ours).map(withoutDeprecation)).toEqual(kinds(published).map(withoutDeprecation));
    expect(operationsOf(ours).length).toBeGreaterThan(1000);
    expect(operationsOf(ours)).toEqual(operationsOf(published));
  });
});
