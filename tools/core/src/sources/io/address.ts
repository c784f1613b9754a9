/** Whether an API argument is a URL rather than a path. */
export function isUrl(source: string): boolean {
  return /^[a-z][a-z0-9+.-]+:\/\//i.test(source);
}

/** What follows a colon here is no port, so it is a password, which may hold a `/`, `?` or `#`. */
const UNESCAPED_PASSWORD = /^[^/?#@[\]:]*:(?!\d*(?:[/?#]|$))[^/?#@]*[/?#].*@/s;

/** A URL in parts. Both the credentials and the query may hold a secret. */
export function splitUrl(url: string): { credentials: string; plain: string; query: string } {
  const [, scheme = "", rest = ""] = /^([^/]*\/\/)?(.*)$/s.exec(url) ?? [];
  const [credentials = ""] =
    (scheme && (UNESCAPED_PASSWORD.exec(rest) ?? /^[^/?#]*@/.exec(rest))) || [];
  const [path = "", query = ""] = rest.slice(credentials.length).split(/([?#].*)/s);
  return { credentials, plain: scheme + path, query };
}

/** A URL for messages and stored files: without the password and the query. */
export function displayUrl(url: string): string {
  return splitUrl(url).plain;
}

/** Text in which each URL is as `displayUrl` gives it. */
export function withoutUrlSecrets(text: string): string {
  const hide = (found: string) => {
    const [closing] = /["'>)\],.:;]{0,8}$/.exec(found) as RegExpExecArray;
    return displayUrl(found.slice(0, found.length - closing.length)) + closing;
  };
  // The second pass is for URLs with no space between them.
  return text.replace(/:\/\/\S+/g, hide).replace(/:\/\/[^\s/]*@/g, "://");
}
