/** A line that is not blank, without the spaces around it. */
export interface Line {
  text: string;
  indent?: number;
}

export type Level = 'error' | 'warning' | 'info' | 'debug';

/**
 * How surely a record reports a failure. `minor` has only the words of one, or comes from a command whose failure
 * scripts tend to ignore. `fatal` shows that a program ended there.
 */
export type Severity = 'none' | 'minor' | 'error' | 'fatal';

export type RecordType =
  | 'message'
  | 'exception'
  /** Says that something else failed, and not why: an exit notice, or an engine's report. */
  | 'wrapper'
  /** The shell's notice that a program was killed by a signal. */
  | 'signal'
  | 'retry'
  /** Says that the program goes on in spite of what came before. */
  | 'recovery'
  | 'progress'
  /** Says that tidying up begins. */
  | 'clean-up'
  /** What a program prints as it ends, however it ends. */
  | 'epilogue'
  | 'statistic'
  /** A command or script that is quoted, such as by `set -x`. */
  | 'echo'
  | 'usage'
  | 'frames';

/** What a test runner, or a compiler or linter, finds fault with. */
export const FINDINGS = ['test', 'source'] as const;
export type Finding = (typeof FINDINGS)[number];

/** One thing that a program said, on one line or several. */
export interface LogRecord {
  type: RecordType;
  severity: Severity;
  /** The index of its first line, and of the line after its last. */
  start: number;
  end: number;
  /** The indexes of the lines that state something. Frames, echoes, usage text and statistics do not. */
  statements: number[];
  /** Its words, without time and level. */
  message: string;
  /** The sentences that it printed below an error, which often name the value or the remedy. */
  detail?: string;
  level?: Level;
  program?: string;
  exitCode?: number;
  /** The step that an engine says has failed. */
  step?: string;
  /** It reports a failed test or an error in source code or, as a wrapper, sums those up. */
  about?: Finding;
  /** It has only a finding's mark or place, which other programs print too. */
  isTentative?: boolean;
  /** A CI system's notice that a step begins, or has failed. */
  boundary?: 'begins' | 'failed';
  /** An exception whose trace stands right below a warning. */
  followsWarning?: boolean;
  /** How many exceptions of its chain are wrapped around it. The root has the most. */
  depth?: number;
}

/** Reads the records that begin at a line, or returns `undefined` for what is not its format. */
export type Format = (lines: readonly Line[], at: number, previous: LogRecord | undefined) => LogRecord[] | undefined;

export const textAt = (lines: readonly Line[], at: number): string => lines[at]?.text ?? '';
export const indentAt = (lines: readonly Line[], at: number): number => lines[at]?.indent ?? 0;

/** Equal for lines that differ only in their numbers. */
export const shapeOf = (text: string): string => text.replace(/[\d.,]+/g, '0');

export function range(start: number, end: number): number[] {
  const indexes: number[] = [];
  for (let at = start; at < end; at++) indexes.push(at);
  return indexes;
}

/** The index of the first line from `start` on that does not belong. */
export function endOf(lines: readonly Line[], start: number, belongs: (text: string, at: number) => boolean): number {
  let at = start;
  while (at < lines.length && belongs(textAt(lines, at), at)) at++;
  return at;
}

/** The index of the line that closes what `start` is in, if one of the next `reach` lines does. */
export function closingLine(
  lines: readonly Line[],
  start: number,
  reach: number,
  closes: (text: string) => boolean,
): number | undefined {
  const end = endOf(lines, start, (text, at) => at < start + reach && !closes(text));
  return closes(textAt(lines, end)) ? end : undefined;
}

/** The end of the lines that are indented below this one. */
export function endOfBlock(lines: readonly Line[], head: number): number {
  return endOf(lines, head + 1, (_, at) => indentAt(lines, at) > indentAt(lines, head));
}

export function joined(lines: readonly Line[], indexes: readonly number[]): string {
  return indexes.map((at) => textAt(lines, at)).join(' ');
}

export function until(records: LogRecord[], isLast: (record: LogRecord) => boolean): LogRecord[] {
  const end = records.findIndex(isLast);
  return end < 0 ? records : records.slice(0, end);
}

/** A warning, or a notice that the program tries again or goes on. */
export function isAside(record: LogRecord | undefined): boolean {
  return (
    record?.level === 'warning' || record?.level === 'debug' || record?.type === 'retry' || record?.type === 'recovery'
  );
}

/** Code that reads records is much faster when all have the same fields in the same order. */
export function withAllFields(record: LogRecord): LogRecord {
  return {
    type: record.type,
    severity: record.severity,
    start: record.start,
    end: record.end,
    statements: record.statements,
    message: record.message,
    detail: record.detail,
    level: record.level,
    program: record.program,
    exitCode: record.exitCode,
    step: record.step,
    about: record.about,
    isTentative: record.isTentative,
    boundary: record.boundary,
    followsWarning: record.followsWarning,
    depth: record.depth,
  } satisfies Record<keyof LogRecord, unknown>;
}

/** Lines that state nothing about the job. */
export function quoted(type: RecordType, start: number, end: number, message = ''): LogRecord {
  return { type, severity: 'none', start, end, statements: [], message };
}
