import { stripVTControlCharacters } from 'node:util';
import { type NumberedLine as Line, saysFailed } from '@causedby/logs';
import { redact } from '@causedby/schema';

export type { Line };

const MAX_ERROR_LENGTH = 1000;
/** The rest of a path, or what closes it. A redrawn line starts otherwise. */
const REST_OF_NAME = /^(?:[._/][\w-]|["'’`](?:$|[\s:.,)])|: )/;

type Joins = (before: string, after: string) => boolean;

const startOf = (text: string): string => stripVTControlCharacters(text.slice(0, MAX_ERROR_LENGTH));

/** Redaction knows a login by the host after it. */
const isOneLogin: Joins = (_, after) => startOf(after).startsWith('@');

const isOneName: Joins = (before, after) => {
  const rest = startOf(after);
  if (before.length > MAX_ERROR_LENGTH || !REST_OF_NAME.test(rest)) return false;
  const start = startOf(before);
  return /\w$/.test(start) && saysFailed(start + rest);
};

/** Parts of one line that belong together, with the return between them written `\r`. */
function joinedWhere(joins: Joins, parts: readonly Line[]): Line[] {
  const lines: Line[] = [];
  for (const part of parts) {
    const before = lines.at(-1);
    if (before?.number === part.number && (isOneLogin(before.text, part.text) || joins(before.text, part.text)))
      lines[lines.length - 1] = { number: part.number, text: `${before.text}\\r${part.text}` };
    else lines.push(part);
  }
  return lines;
}

/** A carriage return redraws a line, unless it stands in a name that an error quotes. */
export const withReturnsInNames = (parts: readonly Line[]): Line[] => joinedWhere(isOneName, parts);

const numbered = (texts: readonly string[]): Line[] => texts.map((text, at) => ({ number: at + 1, text }));

/** In a text with no line feed a return ends a line, but must not part a secret from its name. */
function splitAtReturns(text: string): Line[] {
  const parts = text.split('\r').map((part) => ({ number: 1, text: part }));
  const isOneSecret: Joins = (before, after) => isOneName(before, after) && redact(before) !== before;
  return numbered(joinedWhere(isOneSecret, parts).map((line) => line.text));
}

export function splitLines(text: string): Line[] {
  if (!text.includes('\r')) return numbered(text.split('\n'));
  if (!text.includes('\n')) return splitAtReturns(text);
  const rows = numbered(text.split(/\r{0,2}\n/));
  return withReturnsInNames(
    rows.flatMap(({ number, text: row }) => row.split(/\r{1,2}/).map((part) => ({ number, text: part }))),
  );
}

export function textOf(lines: readonly Line[]): string {
  return lines.map(({ text }) => text).join('\n');
}

/** The text of these lines, with the number of each. */
export function numberedText(lines: readonly Line[]): { text: string; numbers: number[] } {
  return { text: textOf(lines), numbers: lines.map(({ number }) => number) };
}
