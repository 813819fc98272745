import { isOwnError } from './error-traits.ts';
import { build } from './formats/build.ts';
import { ci } from './formats/ci.ts';
import { nextflow, snakemake } from './formats/engines.ts';
import { jobReport } from './formats/job-report.ts';
import { badTermination, mpiAbort } from './formats/mpi.ts';
import { hdf5, nativeCrash } from './formats/native.ts';
import { loggingFault, python, pythonWarning } from './formats/python.ts';
import { notebookTraceback, richTraceback, torchrun } from './formats/python-displays.ts';
import { rError, rWarning } from './formats/r.ts';
import { resourceUsage, shellEcho } from './formats/shell.ts';
import { bioperl, frames, gatk3, julia, jvm, ruby } from './formats/stack-trace.ts';
import { structured } from './formats/structured.ts';
import { testReport } from './formats/test-report.ts';
import { optionList, usage } from './formats/usage.ts';
import { readMessage } from './message.ts';
import { type Format, indentAt, type Line, type LogRecord, shapeOf, textAt, withAllFields } from './record.ts';
import { Repeats } from './repeats.ts';
import { speaksOfFailure, withoutAdvice } from './vocabulary.ts';

/** The first that knows a line reads it. */
const FORMATS: readonly Format[] = [
  ci,
  testReport,
  shellEcho,
  structured,
  resourceUsage,
  jobReport,
  nextflow,
  snakemake,
  richTraceback,
  notebookTraceback,
  torchrun,
  badTermination,
  mpiAbort,
  python,
  pythonWarning,
  loggingFault,
  frames,
  jvm,
  ruby,
  julia,
  build,
  bioperl,
  gatk3,
  rError,
  rWarning,
  nativeCrash,
  hdf5,
  usage,
  optionList,
];

const MAX_MESSAGE_LINES = 8;
const MAX_DETAIL_LINES = 2;
const SENTENCE = /^\(?[A-Z]\w*:?(?: \S+){3}/;
const STARTS_MID_SENTENCE = /^[a-z]+,? [a-z]+[ ,.]/;
const ENDS_MID_SENTENCE = /[a-z'],? [a-z']+,? [a-z]+,?$/;
const MIN_WRAP = 55;
/** tqdm draws its bar once more as the program dies. */
const UNFINISHED_BAR = /(?<!\d)\d\d?%\|/;
const QUOTES_INPUT = /^(?:The )?(?:offending|problem(?:atic)?|bad) (?:line|record|entry)\b/i;

/** A message goes on where the next line is indented below it, or where it ends in a colon. */
function continues(lines: readonly Line[], above: LogRecord, below: LogRecord): boolean {
  const isOpen =
    above.level === 'warning' || (above.severity !== 'none' && above.type !== 'wrapper' && above.type !== 'frames');
  if (!isOpen || above.end - above.start >= MAX_MESSAGE_LINES || below.level || below.type === 'signal') return false;
  const isIndented = indentAt(lines, below.start) > indentAt(lines, above.start);
  if (above.level === 'warning') return isIndented && below.type !== 'wrapper';
  return (
    (below.severity === 'none' || (below.severity === 'minor' && isIndented && above.level === 'error')) &&
    below.type !== 'retry' &&
    (isIndented || textAt(lines, above.end - 1).endsWith(':'))
  );
}

/** Prose that was wrapped at a width goes on in the middle of a sentence. */
function isWrapped(above: LogRecord, lastLine: string, text: string, below: LogRecord): boolean {
  const isProse = above.type === 'message' && above.end - above.start < MAX_MESSAGE_LINES && !below.program;
  if (!isProse || lastLine.length < MIN_WRAP || below.type === 'recovery' || below.exitCode || below.level)
    return false;
  const hasLabel = lastLine.replace(/^Error: /, '').includes(': ');
  return !hasLabel && STARTS_MID_SENTENCE.test(text) && ENDS_MID_SENTENCE.test(lastLine);
}

function explains(above: LogRecord, text: string): boolean {
  const isError = above.type === 'message' && isOwnError(above);
  return isError && above.end - above.start <= MAX_DETAIL_LINES && SENTENCE.test(text);
}

function extend(record: LogRecord, at: number): void {
  record.end = at + 1;
  record.statements.push(at);
}

function readFormat(lines: readonly Line[], at: number, previous: LogRecord | undefined): LogRecord[] | undefined {
  for (const format of FORMATS) {
    const records = format(lines, at, previous);
    if (records) return records;
  }
  return undefined;
}

/** The records of one stream, in order. Every line is in exactly one. */
export function parse(lines: readonly Line[]): LogRecord[] {
  const records: LogRecord[] = [];
  const repeats = new Repeats(lines);
  for (let at = 0; at < lines.length; at = records.at(-1)?.end ?? lines.length) {
    const previous = records.at(-1);
    const repeated = repeats.read(at);
    const formatted = repeated ? undefined : readFormat(lines, at, previous);
    if (formatted) {
      // Whatever a program says before it points to its help is its complaint.
      if (
        formatted[0]?.type === 'usage' &&
        previous?.program &&
        previous.type === 'message' &&
        !previous.level &&
        !formatted[0].statements.length
      )
        previous.severity = 'error';
      for (const record of formatted) records.push(withAllFields(record));
      continue;
    }
    const text = textAt(lines, at);
    const record = repeated ?? readMessage(text, at);
    if (!repeated) repeats.remember(record);
    if (previous && continues(lines, previous, record)) {
      extend(previous, at);
      previous.message += ` ${text}`;
      continue;
    }
    if (previous && isWrapped(previous, textAt(lines, at - 1), text, record)) {
      extend(previous, at);
      if (previous.detail) previous.detail += ` ${text}`;
      else previous.message += ` ${text}`;
      const isComplaint = !previous.level && speaksOfFailure(withoutAdvice(previous.message));
      if (previous.severity === 'none' && isComplaint) previous.severity = 'minor';
      continue;
    }
    const isPlain = record.type === 'message' && record.severity === 'none' && !record.level;
    if (previous && explains(previous, text) && (isPlain || QUOTES_INPUT.test(text))) {
      extend(previous, at);
      previous.detail = `${previous.detail ?? ''} ${text}`;
      continue;
    }
    if (previous?.type === 'exception' && UNFINISHED_BAR.test(text)) record.type = 'epilogue';
    if (isPlain && previous?.severity === 'none' && /\d/.test(text) && shapeOf(text) === shapeOf(textAt(lines, at - 1)))
      record.type = 'progress';
    records.push(withAllFields(record));
  }
  return records;
}
