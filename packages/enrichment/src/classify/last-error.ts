import { isHeading, isSerious, type LogRecord } from '@causedby/logs';
import type { Signal } from '@causedby/schema';
import type { JobLog, Stream } from './statements.ts';

/** A record, with the stream that it is in. */
export interface Located {
  record: LogRecord;
  stream: Stream;
}

/** The error that ended the job. An inner stream knows more than an outer one. */
export function lastErrorOf({ streams }: JobLog): Located | undefined {
  let best: Located | undefined;
  for (const stream of streams) {
    const record = stream.episode.find(({ statements }) => statements.length > 0);
    // The platform's code for the end says less than any line.
    if (best && stream.signals[0]?.isCode && !best.stream.signals[0]?.isCode) continue;
    if (record && (!best || isSerious(record) || !isSerious(best.record))) best = { record, stream };
  }
  return best;
}

export function signalsOf({ record, stream }: Located): Signal[] {
  return record.statements.flatMap((at) => stream.signals[at] ?? []);
}

/** The first line of each record that could show the cause, the likeliest first. */
export function suspectsOf({ episode, suspects, signals }: Stream): Signal[] {
  return [...new Set([...suspects.map(({ record }) => record), ...episode])].flatMap(
    ({ statements: [first] }) => signals[first ?? -1] ?? [],
  );
}

const LAST_LINES_SHOWN = 2;

/** For a log that reports no error: the lines that read most like one, such as a warning. */
export function hintsOf({ streams }: JobLog): Signal[] {
  const hints = streams.flatMap((stream) =>
    stream.suspects.flatMap(({ record }) =>
      record.type === 'wrapper' || isHeading(record) ? [] : signalsOf({ record, stream }).slice(0, 1),
    ),
  );
  return hints.slice(0, LAST_LINES_SHOWN);
}

/** Other streams are the platform's notes. A log's lines have numbers only where its start was read. */
const isPrinted = ({ line, source }: Signal): boolean => line !== undefined || /\bstd(?:err|out)$/.test(source);

/** For a log that reports no error: what the job printed before it ended or tidied up, the last first. */
export function lastLinesOf({ statements }: JobLog): Signal[] {
  const printed = statements.filter(
    ({ record, standing, signal }) =>
      isPrinted(signal) &&
      !isHeading(record) &&
      (standing !== 'tolerated' || record.level === 'warning') &&
      (record.type === 'message' || record.type === 'progress'),
  );
  return printed
    .slice(-LAST_LINES_SHOWN)
    .reverse()
    .map(({ signal }) => signal);
}
