import { type Location, type LogRecord, locate, parse, type Standing, saysExited } from '@causedby/logs';
import { EXIT_CODE_SOURCE, hasFailed, type Signal } from '@causedby/schema';
import type { Subject } from '../subject.ts';

/** A line of the job's, ready for patterns. */
export interface JobLine {
  signal: Signal;
  lowerCase: string;
  /** Its text without advice, once a rule has asked for that. */
  report?: string;
  /** It is a part of an error that was retried or ignored. */
  isPassed?: boolean;
  /** It is an echo, usage text, or a warning that does not lead up to the last errors. */
  isRemark?: boolean;
}

/** A line that states something, with what the shape of its log says of it. */
export interface Statement extends JobLine {
  /** Counts through all streams, outermost first. */
  index: number;
  record: LogRecord;
  standing: Standing;
  stream: Stream;
}

/** The lines of one source. */
export interface Stream extends Location {
  signals: readonly Signal[];
}

export interface JobLog {
  /** What rules are tried on. Echoes, frames, usage text, statistics and noise are not among them. */
  statements: Statement[];
  streams: Stream[];
  /** Where a rule may find further facts: all lines but noise, earlier attempts' too. */
  context: JobLine[];
}

export const toLine = (signal: Signal): JobLine => ({
  signal,
  lowerCase: signal.text.toLowerCase(),
  isPassed: false,
  isRemark: false,
});

/** Whether a program of the job is known to have exited with an error. */
export const hasExited = ({ statements }: JobLog): boolean =>
  statements.some(({ record, standing }) => (record.exitCode || saysExited(record)) && standing === 'final');

export function bySource(signals: readonly Signal[]): Signal[][] {
  const streams = new Map<string, Signal[]>();
  for (const signal of signals) {
    const key = signal.isCode ? `code ${streams.size}` : signal.source;
    if (!streams.get(key)?.push(signal)) streams.set(key, [signal]);
  }
  return [...streams.values()];
}

/** A field that holds a code is the platform's word, and needs no parsing. */
function codeRecord({ text }: Signal): LogRecord {
  return { type: 'message', severity: 'minor', start: 0, end: 1, statements: [0], message: text };
}

/** The job's exit code as a record, which rules match by their `exits`. */
function outcomeOf({ exitCode, state }: Subject): [Signal[], LogRecord[]][] {
  if (!exitCode || !hasFailed(state)) return [];
  const signal = { source: EXIT_CODE_SOURCE, text: `exit code ${exitCode}`, position: 0 };
  return [[[signal], [Object.assign(codeRecord(signal), { type: 'wrapper', severity: 'fatal', exitCode })]]];
}

/** Parses each stream of a job, and locates its last errors. */
export function readJobLog(subject: Subject, isNoise: (line: JobLine) => boolean): JobLog {
  const parsed = bySource(subject.signals).map((signals): [Signal[], LogRecord[]] => [
    signals,
    signals[0]?.isCode ? signals.map(codeRecord) : parse(signals),
  ]);
  const outcome = {
    hasFailed: subject.state !== 'unknown',
    hasExited: parsed.some(([, records]) => records.some(saysExited)),
    exitCode: subject.exitCode,
  };
  const log: JobLog = { statements: [], streams: [], context: subject.earlierSignals.map(toLine) };
  const read = [...outcomeOf(subject), ...parsed].map(([signals, records]) => {
    const lines = signals.map(toLine).map((line) => (isNoise(line) ? undefined : line));
    const kept = records.filter(({ statements: [first] }) => first === undefined || lines[first]);
    return { lines, records, stream: { signals, ...locate(kept, outcome) } };
  });
  const lastDecisive = read.findLastIndex(({ stream }) => stream.isDecisive);
  for (const [position, { lines, records, stream }] of read.entries()) {
    // The job got further than a stream that ends in a passing complaint, where an inner one ends in an error.
    const isPassed = position < lastDecisive && !stream.isDecisive;
    log.streams.push(stream);
    for (const line of lines) if (line) log.context.push(line);
    for (const record of records) {
      const own = stream.standings.get(record) ?? 'tolerated';
      const standing =
        isPassed && own === 'final' && record.severity === 'error' && record.type !== 'wrapper' ? 'survived' : own;
      const isAside = standing === 'tolerated' && !stream.warnings.includes(record);
      for (const line of lines.slice(record.start, record.end)) {
        if (!line) continue;
        line.isPassed = record.severity !== 'none' && standing === 'tolerated';
        line.isRemark =
          isAside ||
          record.type === 'echo' ||
          (record.type === 'usage' && (standing !== 'final' || line !== lines[record.start]));
      }
      for (const at of record.statements) {
        const line = lines[at];
        if (!line) continue;
        const { signal, lowerCase } = line;
        log.statements.push({ signal, lowerCase, index: log.statements.length, record, standing, stream });
      }
    }
  }
  return log;
}
