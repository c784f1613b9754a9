import { delimiter, join } from "node:path";
import { fs, tls } from "../node-modules.js";

/**
 * The certificates to trust where nothing else names any: Node's own, and those in `SSL_CERT_FILE`
 * and `SSL_CERT_DIR`, which kubectl reads. Undefined when Node's own are all there is.
 */
export function environmentAuthorities(): string[] | undefined {
  const { SSL_CERT_FILE, SSL_CERT_DIR } = process.env;
  return SSL_CERT_FILE || SSL_CERT_DIR ? defaultAuthorities() : undefined;
}

/** The same certificates, as a list that more can be added to. */
export function defaultAuthorities(): string[] {
  const { SSL_CERT_FILE, SSL_CERT_DIR = "", NODE_EXTRA_CA_CERTS } = process.env;
  const listed = SSL_CERT_DIR.split(delimiter).flatMap((folder) =>
    ifReadable(() => fs.readdirSync(folder).map((name) => join(folder, name))),
  );
  const texts = [SSL_CERT_FILE, NODE_EXTRA_CA_CERTS, ...listed].flatMap((file) =>
    file ? ifReadable(() => [fs.readFileSync(file, "utf8")]) : [],
  );
  return [...new Set([...tls.rootCertificates, ...texts])];
}

/** As in kubectl, a file or folder that these variables name need not be there. */
function ifReadable(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}
