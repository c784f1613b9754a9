import { generateKeyPairSync, sign, X509Certificate } from "node:crypto";

/** One DER value. */
function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = body;
  const size = length < 128 ? [length] : length < 256 ? [129, length] : [130, length >> 8, length];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}
const sequence = (...parts) => der(0x30, ...parts);
const oid = (hex) => der(6, Buffer.from(hex, "hex"));

/** A new key and a certificate for 127.0.0.1, for the tests that must run without openssl. */
export function selfSigned() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const [ED25519, COMMON_NAME, ALT_NAME] = ["2b6570", "550403", "551d11"].map(oid);
  const name = sequence(der(0x31, sequence(COMMON_NAME, der(12, "test"))));
  const address = sequence(ALT_NAME, der(4, sequence(der(0x87, [127, 0, 0, 1]))));
  const signed = sequence(
    der(0xa0, der(2, [2])),
    der(2, [1]),
    sequence(ED25519),
    name,
    sequence(der(23, "000101000000Z"), der(24, "29990101000000Z")),
    name,
    publicKey.export({ type: "spki", format: "der" }),
    der(0xa3, sequence(address)),
  );
  const whole = sequence(signed, sequence(ED25519), der(3, [0], sign(null, signed, privateKey)));
  const key = privateKey.export({ type: "pkcs8", format: "pem" });
  return { cert: new X509Certificate(whole).toString(), key };
}
