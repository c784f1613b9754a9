import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { displayUrl } from "@kindsmith/core/sources/io/address";
import fc from "fast-check";
import { expect, test } from "vitest";
import { crdWith, UserProject } from "../../../tests/support/projects.js";
import { serve } from "../../../tests/support/servers.js";

/** Two packages from URLs, and a server that answers only once two runs have read the lock. */
async function racing() {
  const waiting = [];
  let edition = 0;
  const url = await serve((request, answer) => {
    waiting.push(() => answer.end(crdWith("Lamp", `${request.url.slice(1)}${edition++}`)));
    if (edition < 2 || waiting.length === 2) for (const send of waiting.splice(0)) send();
  });
  const project = new UserProject({ a: `${url}/a`, b: `${url}/b` });
  await project.must("update");
  return project;
}

test("of two updates at once, each that reports success has its pin in the lock", async () => {
  const project = await racing();
  const before = project.pins;
  const runs = await Promise.all([project.run("update", "a"), project.run("update", "b")]);
  const moved = project.pins.map(({ checksum }, index) => checksum !== before[index].checksum);
  expect(moved).toEqual(runs.map(({ status }) => status === 0));
});

test("two updates at once do not both move one pin", async () => {
  const project = await racing();
  const runs = await Promise.all([project.run("update", "a"), project.run("update", "a")]);
  expect(runs.filter(({ status }) => status !== 0)[0].stderr).toMatch(/another run|was changed/);
});

test("no file that a run writes holds a URL's password or token", async () => {
  const url = await serve((_, answer) => answer.end(crdWith("Lamp", "a")));
  const project = new UserProject({ a: `${url.replace("//", "//me:s3cret@")}/a?token=s3cret` });
  const output = [await project.must("generate"), await project.must("update")];
  output.push(await project.must("site", "--format", "markdown", "--out", "site"));
  const cached = readdirSync(project.home, { recursive: true })
    .map((path) => join(project.home, path))
    .filter((file) => statSync(file).isFile())
    .map((file) => readFileSync(file, "latin1"));
  const { "kindsmith.config.json": _, ...written } = project.state();
  expect(JSON.stringify([output, written, cached])).not.toContain("s3cret");
});

test("no error holds a URL's password or token, whatever characters they have", () => {
  const secret = fc.stringMatching(/^[!-~]{0,6}$/).map((text) => `x${text}s3cret`);
  const property = fc.property(secret, secret, (password, token) => {
    // With both of these unescaped, nothing tells the password from a host and a path.
    fc.pre(!/@.*[/?#]/.test(password) && !token.includes("@"));
    const url = `https://me:${password}@acme.test:8443/a.yaml?token=${token}`;
    const { message, place } = new InputError(`found "${url}".`, { file: url });
    const plain = "https://acme.test:8443/a.yaml";
    expect([message, place.file]).toEqual([`${plain}: found "${plain}".`, plain]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  "https://charts.test:8443/queue@2.1.0",
  "oci://[::1]:5000/queue@2.1.0",
  "git@acme.test:apis.git",
])("%s has nothing to hide", (url) => {
  expect(displayUrl(url)).toBe(url);
});
