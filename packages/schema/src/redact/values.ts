export const HIDDEN = '[redacted]';

/** Where a secret starts and ends in a line. */
export type Span = readonly [start: number, end: number];

/** A quote, also as it stands in a string that is itself quoted, or in HTML. */
export const QUOTE = String.raw`(?:\\{0,7}["']|&quot;)`;

/** What parts two words of a command, in a shell or in a printed list. */
export const GAP = String.raw`(?:${QUOTE}?,? {1,40}|${QUOTE},|\t)`;

/** Each pattern's first group is a secret. Patterns need the flags `d` and `g`. */
export function spansOf(pattern: RegExp, line: string): Span[] {
  const spans: Span[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(line); match; match = pattern.exec(line)) {
    const span = match.indices?.[1];
    if (span) spans.push(span);
  }
  return spans;
}

const OPENING = new RegExp(String.raw`(?:\[ ?|[bur]|\$)?(${QUOTE})`, 'y');

/**
 * A mark ends a bare value only where it ends a word or starts the next field, since passwords hold marks too. A printed
 * carriage return that such a mark follows is no line end either.
 */
const BARE_END =
  /\s|\\+(?:[nt"']|r(?![._/]\S)|u0026|$)|["'`](?!\w)|<\/|&quot;|%26[\w-]{1,40}%3D|[&;,](?:[\s"'&]|$|(?:amp;)?[\w.-]{1,40}=)/g;

function closingOf(quote: string, line: string, start: number): number {
  let end = line.indexOf(quote, start);
  while (end > start && line[end - 1] === '\\' && line[end - 2] !== '\\') end = line.indexOf(quote, end + 1);
  return end < 0 ? line.length : end;
}

/** The value that starts at `at`, without its quotes. */
export function valueAt(line: string, at: number): Span {
  OPENING.lastIndex = at;
  const quote = OPENING.exec(line)?.[1];
  if (quote) {
    const start = OPENING.lastIndex;
    // In `"token=", "next"` the quote closes the string around an empty value.
    const isClosing = /^(?:[,:] ?\\*["']|[,)\]}]*(?:\s|$))/.test(line.slice(start, start + 10));
    return [start, isClosing ? start : closingOf(quote, line, start)];
  }
  if (line.startsWith(HIDDEN, at)) return [at, at + HIDDEN.length];
  BARE_END.lastIndex = at;
  let end = BARE_END.exec(line)?.index ?? line.length;
  if (!/[([{]/.test(line.slice(at, end))) while (end > at && ')]}'.includes(line.charAt(end - 1))) end--;
  return [at, end];
}

/** A word of a message, such as `expired`, `Permission` or `doesn't`. */
export function isPlainWord(value: string): boolean {
  return /^[A-Z]?[a-z]{1,15}(?:['-][a-z]{1,15})?[.,:;!?]?$/.test(value);
}

/** The name of an error or a state, such as `ExpiredToken`. */
export function isCamelCase(value: string): boolean {
  return /^(?:[A-Z][a-z]{1,15}){2,8}[.,]?$/.test(value);
}

/** Generated text changes between capitals, small letters and digits far more often than names and paths do. */
export function looksRandom(value: string): boolean {
  if (value.length < 16 || !/^[\w+/=%~.-]+$/.test(value) || /\.[a-z][a-z\d]{0,5}$/.test(value)) return false;
  if (!/[a-z]/.test(value) || !/[A-Z]/.test(value) || isCamelCase(value)) return false;
  const runs = value.match(/[A-Z][a-z]{2,}|[A-Z]+|[a-z]+|\d+/g)?.length ?? 0;
  const marks = value.match(/[/_.-]/g)?.length ?? 0;
  return runs - marks * 1.5 >= value.length * 0.28;
}

/** Keys come in these forms, but so do hashes and ids: only a name can tell them apart. */
export function isHexOrUuid(value: string): boolean {
  return /^(?:[\da-f]{20,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i.test(value);
}

const PLACEHOLDER =
  /^(?:\[redacted\]|[^\p{L}\d]*$|<[\w /|-]+>$|\$(?:[A-Z_]+|[a-z_]+)$|[$~]\{[\w.]+\}|\$\(|\{\{|\{[a-z_.]+\}$|%s$)/u;
const CONSTANT = /^(?:true|false|yes|no|none|null|nil|undefined)[.)]?$/i;
const CODE = /^(?:(?:self|args|os|var|params|config|settings)\.[a-z_.]+(?:$|[([])|[a-z_.]+(?:[([]$|\([a-z_.]*\)))/;
const LOCATION = /^(?:(?:~|\.{1,2}|\$\w+)?\/(?:[\w.@-]+\/|[a-z_-]+$)|[A-Z]:\\|[a-z][a-z\d]{1,9}:\/\/|arn:|projects\/)/;
const FILE = /^[\w./-]+\.(?:json|ya?ml|txt|pem|key|ngc|p12|jks|sec|c?fg|conf|ini|[ct]sv|gz|bam|cram|vcf)[.:]?$/;

/** Empty, already hidden, a variable, source code, or the place where a secret is kept, which a diagnosis has to name. */
export function standsForSecret(value: string): boolean {
  if (PLACEHOLDER.test(value) || CONSTANT.test(value) || CODE.test(value) || FILE.test(value)) return true;
  return LOCATION.test(value) && !looksRandom(value);
}
