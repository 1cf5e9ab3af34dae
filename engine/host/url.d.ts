type UrlPart = string | null;

interface Core {
  /** Scheme, user, password, host, port (-1 for none), path, query, fragment; nothing if invalid. */
  parseUrl(
    url: string,
    base?: string,
  ): [string, UrlPart, UrlPart, UrlPart, number, string, UrlPart, UrlPart] | undefined;
}
