import { saysFailed } from '@causedby/logs';
import type { Facts } from '@causedby/schema';
import type { Analyser } from './analyser.ts';

const HEADING = /^\w*(?:Error|Exception)(?: in rule [\w.-]+)?(?: +in (?:file .+, line \d+|line \d+ of .+))?:$/;
const UNPARSED = /^(?:Syntax|Indentation|Tab)Error in (?:file|line \d+ of) (?!<)/;
const PLACE = /[Ff]ile "?(?<file>[^"]+?)"?, line (?<line>\d+)/;
const OLDER_PLACE = /in line (?<line>\d+) of (?<file>.+):$/;
const END_OF_MESSAGE = /^(?:File "|Wildcards:|Traceback|Consider starting|None$)/;
const MAX_MESSAGE_LINES = 3;

/** Snakemake quotes its own command, and then all that Conda printed. */
function fromCondasError(lines: string[]): string[] {
  if (!lines[0]?.startsWith('Could not create conda environment') || lines.length === 1) return lines;
  const output = lines.slice(Math.max(1, lines.indexOf('Output:') + 1));
  const start = output.findIndex((text) => saysFailed(text) && !text.includes('...working...'));
  return output.slice(Math.max(0, start));
}

export const snakemakeAnalysers: Record<string, Analyser> = {
  /** Snakemake lists the files bare, below its advice to wait longer. */
  missingOutputs(_facts, { signals }): Facts {
    const advice = signals.findLastIndex(({ text }) => text.endsWith('--latency-wait:'));
    const path =
      advice < 0
        ? undefined
        : signals[advice + 1]?.text.replace(/ (?:\((?:missing|in storage)|completed successfully).*/, '');
    return path ? { path } : {};
  },

  /** They are listed under `affected files:` or, in early releases of 7, right under the message. */
  affectedFiles(_facts, { signals }): Facts {
    const heading = signals.findLastIndex(({ text }) => /^affected files:$| files for rule \w+:$/.test(text));
    const [first, ...rest] = heading < 0 ? [] : signals.slice(heading + 1);
    if (!first || /^\w+: /.test(first.text)) return {};
    return { path: first.text, others: rest.filter(({ indent }) => indent === first.indent).length };
  },

  /** Snakemake gives an error's class and place on one line, and its message below. */
  snakefileError(_facts, { signals }): Facts {
    const lines = signals.map(({ text }) => text);
    const heading = lines.findIndex((text) => HEADING.test(text));
    if (heading < 0) return {};
    const below = fromCondasError(lines.slice(heading + 1).filter((text) => text !== 'Error:'));
    const end = below.findIndex((text) => END_OF_MESSAGE.test(text));
    const message = below
      .slice(0, Math.min(end < 0 ? below.length : end, MAX_MESSAGE_LINES))
      .map((text) => text.replace(/ \((?:rule \w+|\S+), line \d+.*\)$/, ''))
      .join(' ');
    const frame = below.findLast(
      (text) => text.startsWith('File "') && PLACE.test(text) && !text.includes('/lib/python'),
    );
    // A file that cannot be parsed has no frame: the last one is its `include:`.
    const placed = (UNPARSED.test(lines[heading] ?? '') ? undefined : frame) ?? lines[heading] ?? '';
    const { file, line } = (PLACE.exec(placed) ?? OLDER_PLACE.exec(placed))?.groups ?? {};
    return { ...(message && { message }), ...(file && { place: `line ${line} of ${file}` }) };
  },
};
