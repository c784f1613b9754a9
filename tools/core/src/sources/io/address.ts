/** Whether an API argument is a URL rather than a path. */
export function isUrl(source: string): boolean {
  return /^[a-z][a-z0-9+.-]+:\/\//i.test(source);
}

/** A URL for messages: without the password and the query, which may hold a token. */
export function displayUrl(url: string): string {
  return url.replace(/\/\/[^/?#]*@/, "//").replace(/[?#].*/s, "");
}
