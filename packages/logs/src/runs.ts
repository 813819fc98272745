import { isIncidental, isOwnErrorAt, isWrapper, quoteTheSame } from './error-traits.ts';
import { type LogRecord, shapeOf } from './record.ts';

/** Errors with no ordinary work between them. */
export interface Run {
  errors: LogRecord[];
  /** The index of the first record after the work before it, and of the work or retry notice after it. */
  start: number;
  end: number;
  isRetried: boolean;
}

export interface Runs {
  /** The last one reaches to the end of the log, and may hold no error. */
  runs: Run[];
  /** The errors that the script let pass, or that came while it tidied up. */
  ignored: Set<LogRecord>;
}

/** What traps and the ends of scripts run. A word by itself calls a function of the script's. */
const TIDYING =
  /^(?:\w+=|[\w-]+$|(?:rm|rmdir|cp|mv|ls|cat|tail|head|echo|printf|date|exit|return|trap|kill|wait|sync|sleep|set|local|test|true|:|du|df|tee|log|\[\[?|'\['|\w*(?:clean|exit|err|fail|finish|die)\w*)(?: |$))/i;

export function isWork({ type, message }: LogRecord): boolean {
  return type === 'echo' ? message !== '' && !TIDYING.test(message) : type === 'progress' || type === 'statistic';
}

/** A trap begins with `status=$?`. */
function keepsExitCode({ message }: LogRecord, exitCode: number | undefined): boolean {
  return (
    Boolean(exitCode) &&
    /^(?:local )?\w*(?:rc|code|status|ret|res|ec|err)\w*=/i.test(message) &&
    message.endsWith(`=${exitCode}`)
  );
}

function goesOn({ type, message }: LogRecord): boolean {
  // "3 bytes ignored" is about itself, and not about the error above.
  if (type === 'recovery') return !/(?<![(,;] ?)ignor(?!ing (?:\w+ )?(?:error|fail))/i.test(message);
  return type === 'echo' && (message === 'true' || message === ':');
}

/** The errors of the command or the exception just before `at`. */
function errorsJustBefore(records: readonly LogRecord[], at: number): LogRecord[] {
  const isEchoOfNotice = (index: number): boolean => /^(?:echo|printf) /.test(records[index]?.message ?? '');
  const last = isEchoOfNotice(at - 1) ? at - 2 : at - 1;
  const errors: LogRecord[] = [];
  for (let record = records[last]; record && record.severity !== 'none'; record = records[last - errors.length]) {
    const later = errors.at(-1);
    if (later && !isWrapper(later) && later.program !== record.program && !quoteTheSame(later, record)) break;
    errors.push(record);
  }
  return errors;
}

/** Cuts a log at its ordinary work and its retries. */
export function runsOf(records: readonly LogRecord[], exitCode: number | undefined): Runs {
  const runs: Run[] = [];
  const ignored = new Set<LogRecord>();
  /** A remark that the job has got past before is routine. */
  const routine = new Set<string>();
  let errors: LogRecord[] = [];
  let start = 0;
  let isTidying = false;
  for (const [at, record] of records.entries()) {
    const { type, severity, level } = record;
    if (goesOn(record)) for (const error of errorsJustBefore(records, at)) ignored.add(error);
    else if (
      isTidying &&
      severity !== 'none' &&
      (isWrapper(record) ? isIncidental(record, exitCode) : !isOwnErrorAt(record, exitCode))
    )
      ignored.add(record);
    else if (severity !== 'none' && (isOwnErrorAt(record, exitCode) || !routine.has(shapeOf(record.message))))
      errors.push(record);
    isTidying ||= type === 'clean-up' || (type === 'echo' && keepsExitCode(record, exitCode));

    // A utility says what went wrong in one line, so plain words after it are the script's, which went on.
    const last = errors.at(-1);
    const isPlain = type === 'message' && severity === 'none' && !level && /\w/.test(record.message);
    const wentOn =
      isWork(record) || (isPlain && last !== undefined && errors.every((error) => isIncidental(error, exitCode)));
    if (!wentOn && type !== 'retry') continue;
    // A traceback between a warning and more work is one that the program caught and logged.
    if (wentOn) for (const error of errors) if (error.followsWarning && record.level === 'info') ignored.add(error);
    const kept = errors.filter((error) => !ignored.has(error));
    if (kept.length > 0) runs.push({ errors: kept, start, end: at, isRetried: !wentOn });
    if (wentOn) for (const { message } of kept) routine.add(shapeOf(message));
    [errors, start, isTidying] = [[], at + 1, false];
  }
  runs.push({ errors: errors.filter((error) => !ignored.has(error)), start, end: records.length, isRetried: false });
  return { runs, ignored };
}
