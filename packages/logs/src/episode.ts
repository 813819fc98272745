import {
  isIncidental,
  isOfEmptyInput,
  isOfUnreadFile,
  isOnPipe,
  isOverruled,
  isOwnError,
  isOwnErrorAt,
  isSerious,
  isUsuallyIgnored,
  isWrapper,
  lacksData,
} from './error-traits.ts';
import { isImposed } from './exit-notice.ts';
import { outweighedIn } from './outweighed.ts';
import { isAside, type LogRecord } from './record.ts';
import { isWork, type Run, runsOf } from './runs.ts';

/** What is known of the job's end from outside its log. */
export interface Outcome {
  hasFailed: boolean;
  /** Its command exited with an error, whose code may be unknown. */
  hasExited?: boolean;
  exitCode?: number;
}

/** What a record has to do with the job's end. */
export type Standing =
  /** It belongs to the errors that ended the job, or comes after the last ordinary work. */
  | 'final'
  /** It only follows from another error of those. */
  | 'consequence'
  /** The job went on after it. */
  | 'survived'
  /** A warning, or an error of which the program itself said that it tries again or goes on. */
  | 'tolerated';

export interface Episode {
  standings: ReadonlyMap<LogRecord, Standing>;
  /** The errors that ended the job, the likeliest cause first. Wrappers and consequences are left out. */
  episode: LogRecord[];
  /** The warnings that lead up to it. */
  warnings: LogRecord[];
  /** Other programs went on printing after the episode, as in a pipe. */
  isFollowedByWork: boolean;
  /** The episode holds an error that a script seldom gets past, and no work follows it. */
  isDecisive: boolean;
  /** A file that the script could not read, and went on without. */
  unreadFile?: LogRecord;
}

const MAX_WRAPPER_REACH = 200;
const MAX_SILENT_REACH = 10;
const MAX_WARNINGS = 2;
const MAX_LINES_AFTER_REMARK = 3;

const isFatal = ({ severity }: LogRecord): boolean => severity === 'fatal';
const ownErrors = ({ errors }: Run): LogRecord[] =>
  errors.filter((record) => !isWrapper(record) && !isUsuallyIgnored(record.message));

/** Whether a run says nothing of its own, so that the cause lies in the one before. */
function pointsBack(run: Run, before: Run, records: readonly LogRecord[], exitCode: number | undefined): boolean {
  const own = ownErrors(run);
  const between = records.slice(before.end, run.start);
  // A retry that ordinary work follows has succeeded.
  if (before.isRetried) return own.length === 0 && !between.some(isWork);
  if (before.errors.some(isOfUnreadFile) && own.length > 0)
    return own.every((each) => isOnPipe(each) || isOfEmptyInput(each));
  const isSummedUp = ({ program }: LogRecord): boolean =>
    run.errors.some((each) => each.program && each.program === program);
  if (
    before.errors.every(
      (record) =>
        isIncidental(record, exitCode) && !isOfUnreadFile(record) && !(own.length === 0 && isSummedUp(record)),
    )
  )
    return false;
  // Only the words of a failure, followed by work, are a remark.
  if (!before.errors.some(isSerious)) return own.length === 0 && between.length <= MAX_LINES_AFTER_REMARK;
  // What a script does about a failure, such as reporting it or saving its logs, often fails too.
  if (
    between.length <= MAX_SILENT_REACH &&
    before.errors.some(isOwnError) &&
    own.every((each) => isIncidental(each, exitCode))
  )
    return true;
  const hasEnded = before.errors.some(isFatal);
  // The script went on with the next command, or with several that each missed a result.
  const wentOnBlindly =
    between.every(({ type }) => type === 'echo') || new Set(own.map(({ program }) => program)).size > 1;
  const missesResult = (record: LogRecord): boolean => isIncidental(record, exitCode) || isOfUnreadFile(record);
  return own.every(
    (record) =>
      isOnPipe(record) ||
      record.level === 'info' ||
      (own.some(isOnPipe) && (!isSerious(record) || lacksData(record))) ||
      (hasEnded && !isSerious(record)) ||
      ((hasEnded || wentOnBlindly) && missesResult(record) && (lacksData(record) || !isSerious(record))),
  );
}

/** The runs that ended the job, in order. */
function lastRuns(runs: readonly Run[], records: readonly LogRecord[], { hasFailed, exitCode }: Outcome): Run[] {
  // A program that is stopped from outside has no last words, so an error that work follows is not about that.
  const wasStopped = exitCode !== undefined && isImposed(exitCode);
  const chosen = runs.slice(-1);
  const [last] = chosen;
  // A script that gets past one complaint of a utility does not stop for the next either.
  const letsThemPass = ({ errors }: Run): boolean =>
    errors.length > 1 &&
    (errors[0] !== records[0] ||
      (errors.every(({ message }) => isUsuallyIgnored(message)) && errors[0]?.program !== errors[1]?.program)) &&
    errors.every((each) => isIncidental(each, exitCode));
  if (last && !hasFailed && !exitCode && letsThemPass(last)) return [{ ...last, errors: [], start: last.end }];
  const mayBeTheEnd = ({ errors, end }: Run): boolean => {
    if (wasStopped) return errors.some((each) => each.type === 'signal' || each.exitCode === exitCode);
    if (hasFailed || chosen.some((run) => run.errors.some(isFatal))) return true;
    // With no outcome it takes a program that died, and a script that ran no further command.
    return errors.some(isFatal) && !records.slice(end).some((each) => each.type === 'echo' && isWork(each));
  };
  for (const before of runs.slice(0, -1).reverse()) {
    const run = chosen.at(-1);
    if (!run) break;
    const isSilent = ownErrors(run).length === 0;
    if (isSilent && wasStopped && before.errors.every((each) => isIncidental(each, exitCode))) continue;
    if (isSilent && !mayBeTheEnd(before)) break;
    if (pointsBack(run, before, records, exitCode)) {
      chosen.push(before);
      continue;
    }
    // The error may stand further up, beyond remarks and what the script did after it.
    const isSlight = before.errors.every((each) => !isSerious(each) || isIncidental(each, exitCode));
    if (
      !isSilent ||
      !isSlight ||
      before.isRetried ||
      run.start - before.end > (run.errors.length > 0 ? MAX_WRAPPER_REACH : MAX_SILENT_REACH)
    )
      break;
  }
  return chosen.reverse();
}

/** Such as "Exception : [" and "The following errors were detected:". */
const ANNOUNCES = /^\W{0,20}\w+\W{0,20}$|[:[]$|\b(?:following|multiple) errors\b/i;

function weightOf(record: LogRecord): number {
  if (record.type === 'signal') return 3;
  return isSerious(record) && (record.depth !== undefined || !ANNOUNCES.test(record.message))
    ? 2
    : Number(isSerious(record));
}

function warningsBefore(records: readonly LogRecord[], error: LogRecord | undefined): LogRecord[] {
  const at = error ? records.indexOf(error) : 0;
  const before = records.slice(Math.max(0, at - MAX_WARNINGS), at);
  return before.slice(before.findLastIndex(({ level, type }) => level !== 'warning' || type !== 'message') + 1);
}

/** What a script's utilities say explains neither a stop from outside nor a later program's usage text. */
function besideThePoint(errors: readonly LogRecord[], records: readonly LogRecord[], exitCode?: number): LogRecord[] {
  if (isImposed(exitCode ?? 0)) return errors.filter((each) => each.type !== 'signal' && isIncidental(each, exitCode));
  const usageStart = records.findLast(({ type }) => type === 'usage')?.start ?? 0;
  return errors.filter(
    (each) => each.start < usageStart && (isOverruled(each, exitCode) || isUsuallyIgnored(each.message)),
  );
}

/** Finds the errors that ended the job from the shape of its log alone. */
export function episodeIn(records: readonly LogRecord[], known: Outcome): Episode {
  const { exitCode } = known;
  const { runs, ignored } = runsOf(records, exitCode);
  const chosen = lastRuns(runs, records, known);
  const last = chosen.flatMap((run) => run.errors);
  const hasFailed = known.hasFailed || last.some(isFatal);
  const outweighed = outweighedIn(last, exitCode);
  for (const record of besideThePoint(last, records, exitCode)) ignored.add(record);
  const stated = chosen.flatMap(ownErrors).filter((record) => !ignored.has(record));
  const errors =
    stated.length > 0 || !hasFailed ? stated : last.filter((record) => !isWrapper(record) && !ignored.has(record));
  const own = errors.filter((record) => !outweighed.has(record));
  const isChosen = new Set(chosen);
  const passed = new Map(
    runs.flatMap((run) => (isChosen.has(run) ? [] : run.errors.map((error) => [error, run] as const))),
  );
  // Where a failed job's log has no error, its last line may be one in words that are not known here.
  const start = (chosen[0]?.start ?? 0) - Number(hasFailed && errors.length === 0);

  const isFollowedByWork = chosen.length > 1 && runs.at(-1)?.errors.length === 0;

  const standingOf = (record: LogRecord, at: number): Standing => {
    if (isAside(record) || ignored.has(record) || passed.get(record)?.isRetried) return 'tolerated';
    if (at < start || passed.has(record)) return 'survived';
    return (outweighed.has(record) || isUsuallyIgnored(record.message)) &&
      !isWrapper(record) &&
      !own.includes(record) &&
      own.length > 0
      ? 'consequence'
      : 'final';
  };
  return {
    standings: new Map(records.map((record, at) => [record, standingOf(record, at)])),
    episode: (own.length > 0 ? own : errors).toSorted(
      (a, b) => weightOf(b) - weightOf(a) || (b.depth ?? 0) - (a.depth ?? 0),
    ),
    warnings: warningsBefore(records, own[0]),
    isFollowedByWork,
    isDecisive: !isFollowedByWork && own.some((record) => isOwnErrorAt(record, exitCode)),
    unreadFile: records.find((record, at) => at < start && isOfUnreadFile(record) && !ignored.has(record)),
  };
}
