import { isHexOrUuid, looksRandom, type Span, spansOf, standsForSecret } from './values.ts';

export const URL_HINT =
  /@(?<=:\S{1,700})|upload_id|code=|hook|\/bot\d|%40|(?:[Ss]ig|SIG)\w{0,6}[=%]|key=|response=|\/t\/\w\w-/;

/** Up to the last `@` that a host follows, since passwords are pasted in unescaped. An image's digest is no host. */
const USER_AND_PASSWORD =
  /:\\?\/\\?\/([^\s/:"'<>[\]]{0,200}|\[redacted\]):((?:(?!:\/\/)[^\s"]|"(?=\w)){0,400})@(?!sha\d+:)(?=\d*[A-Za-z]|[[$/]|\d+\.\d+\.\d+\.\d)/dg;

const SECRETS: readonly RegExp[] = [
  // Over HTTP, a user with no password is a token. Other schemes put a login or a container there.
  /https?:\/\/([\w.~%+=-]{1,400})@(?![^\s/:@]{0,200}:[^\s@]{0,400}@)/dg,
  /%3A%2F%2F[\w.-]{1,100}%3A((?:(?!%2F)[\w.%~-]){1,200})%40/dgi,
  // Without a scheme: a proxy, Go's MySQL driver and Oracle's
  /(?:^|[\s="'])[\w.-]{1,100}:([^\s:/@]{1,200})@(?!sha\d+:)[\w.-]{1,200}:\d/dg,
  /\w:([^\s:]{1,200})@(?:tcp|unix)\(/dg,
  /:(?:thin|oci):\w{1,100}\/([^\s@]{1,200})@/dg,
  /(?:[?&;]|%3F|%26|\\u0026|\s|^)(?:sig|upload_id)(?:=|%3D)(?!\d{1,3}\b|SIG[A-Z]+\b|0\.\d)((?:(?!%26)[^\s&"'\\<>])+)/dgi,
  /(?:[?&]|&amp;|%3F|%26|\\u0026)signature(?:=|%3D)((?:(?!%26)[^\s&"'\\<>])+)/dgi,
  /(?:, ?Signature=|, ?response=")([\da-f]{32,})/dg,
  /[?&](?:key|code)=([\w%=-]{20,})(?![\w%=./-])/dgi,
  // Whoever has a webhook's address can post to it.
  /(?:hooks\.slack\.com\/[a-z]{1,20}|discord(?:app)?\.com\/api\/webhooks|\.office\.com\/webhook(?:b2)?)\/([\w/@-]+)/dgi,
  /\/t\/(\w\w-[\w-]{30,})\//dg, // a private conda channel
  /api\.telegram\.org\/bot(\d+:[\w-]+)/dg,
];

/** `host:8000/users/me@example.org` has the form of a login whose password starts with digits. */
function isPortAndPath(host: string, rest: string): boolean {
  if (!/^(?:2[12]|80|443|[1-9]\d{3}|[1-6]\d{4})[/?,]/.test(rest) || looksRandom(rest)) return false;
  return /\.|^localhost$/.test(host) || /^\d+(?:\/(?:[a-z][\w.-]*\/|$)|[^?]*\?\w+=|,[\w.-]+:\d)/.test(rest);
}

function logins(line: string): Span[] {
  const spans: Span[] = [];
  for (const { 1: user = '', 2: password = '', indices } of line.matchAll(USER_AND_PASSWORD)) {
    const [, userSpan, passwordSpan] = indices ?? [];
    if (!userSpan || !passwordSpan || isPortAndPath(user, password)) continue;
    const isToken = /^(?:x-oauth-basic)?$/.test(password);
    if (isToken || looksRandom(user) || isHexOrUuid(user)) spans.push(userSpan);
    if (password.includes('/') || !(isToken || standsForSecret(password))) spans.push(passwordSpan);
  }
  return spans;
}

/** Logins, signatures and webhooks' paths. */
export function urlSecrets(line: string): Span[] {
  return [...logins(line), ...SECRETS.flatMap((pattern) => spansOf(pattern, line))];
}
