import { stripVTControlCharacters } from 'node:util';
import { type Line, splitLines, textOf } from './lines.ts';

const FENCE = /^\s{0,8}(?:`{3,}|~{3})[\w-]*\s*$/;
const PROMPT =
  /^(?:\([\w.-]{1,60}\) )?(?:[$%❯]|PS [^>]{1,200}>|[A-Z]:\\[^>]{0,200}>|\[[\w.-]{1,60}@[^\]]{1,200}\] ?[$#]|[\w.-]{1,60}@[\w.-]{1,100}[: ][^$#%]{0,200}[$#%])(?: |$)/;
const NO_CONTENT = new RegExp(String.raw`^\s*$|${FENCE.source}|${PROMPT.source}`);
const VIEWER = /^ *(?:z?cat|tail|head|less|[ez]?grep|jq|type|Get-Content|journalctl|dmesg) /;

export function isFence(line: string): boolean {
  return FENCE.test(line);
}

/** A fence, or the command that showed the log, whose words (`grep "out of memory"`) are not the job's. */
export function isFrame(line: string): boolean {
  return !isContent(line) && (isFence(line) || (PROMPT.test(line) && VIEWER.test(line.replace(PROMPT, ''))));
}

/** The lines that say something: no blank line, Markdown fence or shell prompt with its command. */
export function isContent(line: string): boolean {
  return !NO_CONTENT.test(line);
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being looked for
export const NOT_TEXT = /[\0-\x06\x0e-\x1a\ufffd]/;
const BINARY_RUN = new RegExp(
  `${NOT_TEXT.source}(?:(?:(?!${NOT_TEXT.source})[^]){0,12}${NOT_TEXT.source}){7,1000}`,
  'g',
);
const UNUSUAL = /[^\t -~]/;

/**
 * Without colours; without the no-break, narrow and invisible spaces of web pages, chat and mail, which no pattern
 * expects; and with one mark for binary data that a program printed.
 */
export function plainLine(line: string): string {
  if (!UNUSUAL.test(line)) return line;
  return stripVTControlCharacters(line)
    .replace(BINARY_RUN, '\ufffd')
    .replace(/[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g, ' ')
    .replace(/[\u200b\u2060\ufeff]/g, '');
}

export function plainLines(lines: readonly Line[]): Line[] {
  return lines.map(({ number, text }) => ({ number, text: plainLine(text) }));
}

export function plainText(text: string): string {
  return textOf(plainLines(splitLines(text)));
}
