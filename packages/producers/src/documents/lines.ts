import { stripVTControlCharacters } from 'node:util';
import { type NumberedLine as Line, saysFailed } from '@causedby/logs';

export type { Line };

const MAX_ERROR_LENGTH = 1000;
/** The rest of a path, or what closes it. A redrawn line starts otherwise. */
const REST_OF_NAME = /^(?:[._/][\w-]|["'’`](?:$|[\s:.,)])|: )/;

/** In a text that has no other, but not between a login and its host. */
const RETURN_AS_LINE_END = /\r(?!(?:\W\[[\d;]{0,30}[mK]){0,4}@)/;

function isOneName(before: string, after: string): boolean {
  const rest = stripVTControlCharacters(after.slice(0, MAX_ERROR_LENGTH));
  // Redaction knows a login by the host after it.
  if (rest.startsWith('@')) return true;
  if (before.length > MAX_ERROR_LENGTH || !REST_OF_NAME.test(rest)) return false;
  const start = stripVTControlCharacters(before);
  return /\w$/.test(start) && saysFailed(start + rest);
}

/** A carriage return redraws a line, unless it stands in a name that an error quotes. There it is written `\r`. */
export function withReturnsInNames(parts: readonly Line[]): Line[] {
  const lines: Line[] = [];
  for (const part of parts) {
    const before = lines.at(-1);
    if (before?.number === part.number && isOneName(before.text, part.text))
      lines[lines.length - 1] = { number: part.number, text: `${before.text}\\r${part.text}` };
    else lines.push(part);
  }
  return lines;
}

export function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  text.split(text.includes('\n') ? /\r{0,2}\n/ : RETURN_AS_LINE_END).forEach((row, at) => {
    for (const part of row.split(/\r{1,2}/)) lines.push({ number: at + 1, text: part });
  });
  return text.includes('\r') ? withReturnsInNames(lines) : lines;
}

export function textOf(lines: readonly Line[]): string {
  return lines.map(({ text }) => text).join('\n');
}

/** The text of these lines, with the number of each. */
export function numberedText(lines: readonly Line[]): { text: string; numbers: number[] } {
  return { text: textOf(lines), numbers: lines.map(({ number }) => number) };
}
