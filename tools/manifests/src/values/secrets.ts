/** A shorter text would be found in the words of any message. */
const MIN_LENGTH = 4;

/** The text with dots in place of the secrets, as they are or as a message would quote them. */
export function withoutSecrets(text: string, secrets: string[]): string {
  return secrets
    .filter(({ length }) => length >= MIN_LENGTH)
    .sort((a, b) => b.length - a.length)
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)])
    .reduce((rest, secret) => rest.replaceAll(secret, "…"), text);
}
