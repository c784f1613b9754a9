import { isDnsSubdomain } from "../../syntax.js";
import { mustBe } from "../checks.js";

export const poolName = mustBe(
  'DNS subdomains with "/" between them',
  (name) => name.length <= 253 && name.split("/").every(isDnsSubdomain),
);

/** An identifier, after a domain that only some places need. */
export const attributeName = (needsDomain: boolean) =>
  mustBe('a domain and an identifier, such as "example.com/model"', (name) => {
    const [, host] = /^(?:([^/]{1,63})\/)?[a-z_]\w{0,31}$/i.exec(name) ?? [undefined, "?"];
    return host ? isDnsSubdomain(host.toLowerCase()) : !needsDomain;
  });
