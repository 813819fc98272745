import { stripVTControlCharacters } from 'node:util';
import { COMMAND_HINT, commandSecrets } from './commands.ts';
import { namedValues } from './named-values.ts';
import { HAS_STEM, isNamedSecret } from './names.ts';
import { mayHoldKey, PrivateKeys } from './private-keys.ts';
import { encodedFiles, TOKEN_HINT, tokenSecrets } from './tokens.ts';
import { URL_HINT, urlSecrets } from './urls.ts';
import { HIDDEN, type Span } from './values.ts';

function encodedSecrets(line: string): Span[] {
  return encodedFiles(line).filter((span) => {
    const file = Buffer.from(line.slice(...span), 'base64').toString();
    return redact(file) !== file;
  });
}

/** Most text holds no hint, and a scan for one is much cheaper than the search. */
const SEARCHES: readonly { hint: RegExp; find(line: string): Span[] }[] = [
  { hint: HAS_STEM, find: namedValues },
  { hint: COMMAND_HINT, find: commandSecrets },
  { hint: URL_HINT, find: urlSecrets },
  { hint: TOKEN_HINT, find: (line) => [...tokenSecrets(line), ...encodedSecrets(line)] },
];

const mayHoldSecret = (text: string): boolean =>
  SEARCHES.some(({ hint }) => hint.test(text)) || mayHoldKey(text) || mayHoldControls(text);
const mayHoldControls = (text: string): boolean =>
  text.includes('\x1b') || text.includes('\x9b') || text.includes('\\') || text.includes('\r@');

/** A colour as JSON, Python or a shell prints it. */
const PRINTED_COLOUR = /\\{1,4}(?:u001b|x1b|033|e)\[[\d;]{0,30}[mK]/gi;
/** What a file with CRLF leaves behind a URL's login. */
const RETURN_IN_LOGIN = /(?:\r|\\{1,4}r)(?=@)/g;
const withoutControls = (line: string): string =>
  stripVTControlCharacters(line).replace(PRINTED_COLOUR, '').replace(RETURN_IN_LOGIN, '');
/** Colours may stand between that return and the host. */
const LINE = /[^\r\n]+(?:\r(?:\W\[[\d;]{0,30}[mK]){0,4}@[^\r\n]*){0,20}/g;

/** A line that the next one goes on from: a continued command, a list's item, a variable's name, a YAML block's key. */
const UNFINISHED = /^(.*\s)\\$|^\s*- (\S+)$|^\s*(["'].*["'],)$|(\b(?:name|key): \S+)$|^\s*([\w.-]+:) [|>][+-]?$/i;
const MAY_START_COMMAND = /[\\,]$|^\s*- /;
const ITEM_START = /^\s*(?:- )?/;
const MAX_CARRIED = 500;

/** The secrets in a line that show once it is read as the continuation of `before`. */
function continued(before: string, find: (line: string) => Span[], line: string): Span[] {
  const indent = ITEM_START.exec(line)?.[0].length ?? 0;
  const shift = indent - before.length;
  return find(before + line.slice(indent))
    .filter(([start]) => start >= before.length)
    .map(([start, end]) => [start + shift, end + shift]);
}

function hide(line: string, spans: Span[]): string {
  let result = '';
  let done = -1;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (end <= start) continue;
    if (start > done) result += line.slice(Math.max(done, 0), start) + HIDDEN;
    done = Math.max(done, end);
  }
  return result + line.slice(Math.max(done, 0));
}

/**
 * Removes secrets from a stream. Give the function every line in order, without its line end: it remembers what a secret
 * that spans lines needs, such as a private key's header or the `--password \` above.
 */
export function lineRedactor(): (line: string) => string {
  const keys = new PrivateKeys();
  let carried = '';
  let previous = '';
  return (original) => {
    if (!original) return original;
    const line = mayHoldControls(original) ? withoutControls(original) : original;
    const searches = SEARCHES.filter(({ hint }) => hint.test(line));
    const spans = keys.find(line);
    if (searches.length + spans.length === 0 && !carried && !MAY_START_COMMAND.test(line)) return original;
    for (const { find } of searches) for (const span of find(line)) spans.push(span);
    const joined = carried ? [continued(carried, commandSecrets, line), continued(previous, namedValues, line)] : [];
    const redacted = hide(line, spans.concat(...joined));
    const unfinished = UNFINISHED.exec(redacted.slice(-MAX_CARRIED))?.slice(1).find(Boolean);
    previous = unfinished ? `${unfinished.trim()} ` : '';
    carried = previous && (carried + previous).slice(-MAX_CARRIED);
    return redacted === line ? original : redacted;
  };
}

/** Changes each line of a text, and keeps its line ends. A return inside a login ends none. */
export function mapLines(text: string, change: (line: string) => string): string {
  return text.replace(LINE, (line) => change(line));
}

/** Removes secrets, and keeps every line in its place. Everything that is stored, logged or sent has passed through here. */
export function redact(text: string): string {
  return mayHoldSecret(text) ? mapLines(text, lineRedactor()) : text;
}

/** For a label, an attribute and the like, whose name may be all that marks it as a secret. */
export function redactNamed(name: string, value: string): string {
  return isNamedSecret(name, value) ? HIDDEN : redact(value);
}
