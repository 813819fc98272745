import { lineRedactor, redact, type Signal } from '@causedby/schema';
import { plainLine } from './documents/clean-text.ts';
import { splitLines } from './documents/lines.ts';
import { prefixesOfLog, withoutPrefixes } from './documents/prefixes.ts';

/** Longer lines are cut in the middle: causes stand at the start or the end of a line. */
const MAX_LINE_LENGTH = 4000;
const TAB_WIDTH = 8;
const MIN_LINES_OF_LOG = 3;

/** Something said about a job. The text may be absent or have many lines. */
export interface SignalDraft {
  source: string;
  text: string | null | undefined;
  isCode?: boolean;
  attempt?: number;
  /** The number in its file of each of the text's lines, where that is known. */
  numbers?: readonly (number | undefined)[];
}

const plainLinesOf = (text: string): string[] =>
  text.includes('\r') ? splitLines(text).map((line) => plainLine(line.text)) : text.split('\n').map(plainLine);

/** What a script puts before the lines that it passes on, or a progress bar leaves there. */
const GUTTER = new RegExp(
  [
    // A bar, often after the time. A table's row has more bars.
    String.raw`^(?:(?:[\w-]+ ){0,2}[\dT-]{0,11}\d\d:\d\d:\d\d\S{0,16})? {0,8}\|(?: |$)(?!.* \|(?: |$))`,
    // R's prompt is not indented.
    '^ {2,8}>(?: |$)',
    String.raw`^\[\d\d:\d\d:\d\d\](?: |$)`,
    // tqdm ends no line, so whatever is printed next stands behind its bar.
    String.raw`^(?:[\w /-]{1,40}:)? {0,3}\d{1,3}%\|[^|]{0,200}\| [^[]{0,40}\[\d[^\]]{0,200}\](?=[^\s\]])`,
  ].join('|'),
);
const IN_BOX = /^│ ([^│]*)│$/;
const withoutGutter = (line: string): string => IN_BOX.exec(line)?.[1] ?? line.replace(GUTTER, '');

/** A log in a record or a run's folder has the same prefixes as one that is pasted. */
function bareLinesOf(text: string): string[] {
  const lines = plainLinesOf(text);
  const prefixes = lines.length < MIN_LINES_OF_LOG ? [] : prefixesOfLog(lines);
  return lines.map((line) => withoutGutter(withoutPrefixes(line, prefixes)));
}

function shorten(line: string): string {
  const half = MAX_LINE_LENGTH / 2;
  return line.length > MAX_LINE_LENGTH ? `${line.slice(0, half)} … ${line.slice(-half)}` : line;
}

export function indentOf(line: string): number | undefined {
  const spaces = line.slice(0, line.length - line.trimStart().length);
  return spaces ? spaces.replaceAll('\t', ' '.repeat(TAB_WIDTH)).length : undefined;
}

/** Merging takes equal lines for one, and a log's shape needs each. They count from the end, which every tail has. */
function numberRepeats(signals: readonly Signal[]): void {
  const counts = new Map<string, number>();
  for (const signal of signals.toReversed()) {
    const key = `${signal.attempt}\n${signal.isCode}\n${signal.source}\n${signal.text}`;
    signal.repeat = counts.get(key);
    counts.set(key, (signal.repeat ?? 0) + 1);
  }
}

/** One signal for each line that is not blank, without colours and secrets. */
export function toSignals(reported: readonly SignalDraft[]): Signal[] {
  const signals: Signal[] = [];
  // One for all, since a log service hands over a private key as one entry for each line.
  const redactLine = lineRedactor();
  for (const { source, text, isCode, attempt, numbers } of reported) {
    if (!text) continue;
    for (const [at, line] of bareLinesOf(text).entries()) {
      const trimmed = redactLine(line).trim();
      if (!trimmed) continue;
      const position = signals.length;
      signals.push({
        source,
        text: shorten(trimmed),
        isCode,
        attempt,
        indent: indentOf(line),
        line: numbers?.[at],
        repeat: undefined,
        position,
      });
    }
  }
  if (signals.length > 1 && new Set(signals.map(({ text }) => text)).size < signals.length) numberRepeats(signals);
  return signals;
}

/** Signals that were made elsewhere, held to the same rules and left in their places. */
export function cleanSignals(signals: readonly Signal[]): Signal[] {
  const redactLine = lineRedactor();
  return signals.map((signal) => {
    const indent = signal.indent && Math.min(Math.max(signal.indent, 0), MAX_LINE_LENGTH);
    const lines = plainLinesOf(' '.repeat(indent ?? 0) + signal.text).map(redactLine);
    return { ...signal, indent, source: shorten(redact(signal.source)), text: shorten(lines.join(' ').trim()) };
  });
}
