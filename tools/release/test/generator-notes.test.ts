import { expect, test } from "vitest";
import { changesToTarget } from "../src/versioning/generator-notes.js";

const CHANGELOG = `# @kindsmith/codegen

## 2.0.0
### Major Changes

- 0d34cfc: A new command.
  
  **go, python:** Twin types stay apart.
- 1d34cfc: **models:** Large integers are exact.

## 1.10.0

- **go:** Apply configurations.

## 1.2.0

- **go:** The first.
`;

test.each([
  ["1.2.0", "go", ["Twin types stay apart.", "Apply configurations."]],
  ["1.10.0", "go", ["Twin types stay apart."]],
  ["1.2.0", "models", ["Large integers are exact."]],
  ["1.2.0", "rest", []],
  ["2.0.0", "go", []],
])("since %s, the %s target has these changes", (since, target, lines) => {
  expect(changesToTarget(CHANGELOG, since, target)).toEqual(lines);
});
