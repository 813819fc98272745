import { MAX_NESTING } from '@causedby/schema';
import { isContent, isFence } from './clean-text.ts';
import { tooDeep } from './limits.ts';
import type { Line } from './lines.ts';
import { parseJson, parseLooseJson } from './parse.ts';
import type { Segments } from './segments.ts';
import { unwrapJson } from './unwrap.ts';

const OPENING = /^\s*(?:\{\s*(?:u?["']|$)|\[\s*(?:[[{]\s*(?:[[{]|u?["']|$)|$))/;
const MEMBER = /^\s*"[\w.@$-]{1,100}"\s?:/;
const OPENING_AFTER_TEXT = /\[?\{(?:u?["']|\s*$)/;
const BARE_FIELD = /^\s*[a-z_]\w{0,100}(?:: | \{)/;
const CONTINUATION = /^(?:\s|$|[\][{}"',:\d.…-]|\/\/|true|false|null)/;
/** Repairing is quadratic at worst, and a log can hold thousands of lines that only look like JSON. */
const MAX_REPAIRS = 10;

interface Extent {
  lastLine: number;
  /** Where the document ends in its last line. */
  column: number;
  isClosed: boolean;
}

/** Follows brackets and strings from a document's start. A fragment, which is a run of members, has no bracket of its own. */
function extentOf(lines: readonly string[], first: number, start: number, isFragment: boolean): Extent {
  let depth = 0;
  let quote = '';
  let quotedSince = first;
  for (let at = first; ; at++) {
    const line = lines[at] ?? '';
    for (let column = at === first ? start : 0; column < line.length; column++) {
      const char = line[column];
      if (quote) {
        if (char === '\\') column++;
        else if (char === quote) quote = '';
      } else if (char === '"' || char === "'") [quote, quotedSince] = [char, at];
      else if (char === '{' || char === '[') {
        if (++depth > MAX_NESTING) throw tooDeep();
      } else if ((char === '}' || char === ']') && --depth < (isFragment ? 0 : 1)) {
        return { lastLine: at, column: isFragment ? column : column + 1, isClosed: true };
      }
    }
    const next = lines[at + 1];
    const isBetweenMembers = depth === 0 && !quote;
    const goesOn =
      next !== undefined && !isFence(next) && (isBetweenMembers ? MEMBER.test(next) : quote || CONTINUATION.test(next));
    // A string that never closes was cut off on its own line, and the lines after it are not part of it.
    if (next === undefined && quote && quotedSince < at)
      return { lastLine: quotedSince, column: lines[quotedSince]?.length ?? 0, isClosed: false };
    if (!goesOn) return { lastLine: at, column: line.length, isClosed: isBetweenMembers };
  }
}

/** The column at which a document or a fragment starts in a line, or -1. */
function startIn(lines: readonly string[], at: number): number {
  const line = lines[at] ?? '';
  if (line.trim() === '[') {
    const next = lines.slice(at + 1, at + 4).find(isContent) ?? '';
    // Python prints a list of protobuf messages in brackets too, and a progress bar opens with one.
    if (BARE_FIELD.test(next) || !CONTINUATION.test(next)) return -1;
  }
  if (MEMBER.test(line) || OPENING.test(line)) return 0;
  return line.includes('{') && isContent(line) ? line.search(OPENING_AFTER_TEXT) : -1;
}

/** The JSON documents and Python dicts that stand in a text: whole, cut off or cut out. */
export function findJson(source: readonly Line[]): Segments {
  const { documents, prose }: Segments = { documents: [], prose: [] };
  const lines = source.map(({ text }) => text);
  const totalLength = lines.reduce((sum, line) => sum + line.length + 1, -1);
  const lineAt = (at: number, text: string): Line => ({ number: source[at]?.number ?? 1, text });
  let repairs = 0;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const start = startIn(lines, at);
    if (start < 0) {
      prose.push(lineAt(at, line));
      continue;
    }
    const isFragment = MEMBER.test(line);
    const { lastLine, column, isClosed } = extentOf(lines, at, start, isFragment);
    const covered = lines.slice(at, lastLine + 1);
    const after = (lines[lastLine] ?? '').slice(column);
    const whole = covered.join('\n');
    const cut = whole.slice(start, whole.length - after.length).trimEnd();
    const text = isFragment ? `{${cut.replace(/,$/, '')}${isClosed ? '}' : ''}` : cut;
    // JSON that a message quotes belongs to that message.
    const isQuoted = start > 0 && text.length < totalLength * 0.8;
    const strict = isQuoted
      ? undefined
      : (parseJson(text) ?? (lastLine > at ? parseJson(unwrapJson(text)) : undefined));
    const value = strict ?? (!isQuoted && repairs++ < MAX_REPAIRS && parseLooseJson(text));
    const found = { line: lineAt(at, line).number, text, isTruncated: !isClosed, isRepaired: !strict };
    if (value) {
      documents.push({ ...found, value });
      prose.push(lineAt(at, line.slice(0, start)));
      lines[lastLine] = after;
      at = lastLine - 1;
    } else if (start === 0 && !isClosed && !isFragment) {
      // Beyond repair, but its lines can still be read as messages.
      documents.push({ ...found, value: { message: text } });
      at = lastLine;
    } else {
      for (const [offset, each] of covered.entries()) prose.push(lineAt(at + offset, each));
      at = lastLine;
    }
  }
  return { documents, prose };
}
