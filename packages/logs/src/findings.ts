import type { Episode, Outcome, Standing } from './episode.ts';
import { isError, isOwnErrorAt, isWrapper } from './error-traits.ts';
import { isAside, type LogRecord, until } from './record.ts';
import { isWork } from './runs.ts';

/** With no summary after it, a finding must stand this near the end. */
const MAX_RECORDS_AFTER = 30;
/** A runner's last lines, with its counts and times, look like work. */
const MAX_STATISTICS = 5;
/** Such as a table of coverage. */
const MAX_WORK = 100;
/** Further up, a compiler's error is likelier one of a probe than of the same build. */
const MAX_LINES_OF_BUILD = 400;
/** The tools around a runner each say again that it failed. */
const RESTATES = /\b(?:tests?|specs?|compil\w+|build\w*|lint\w*|tasks?|one or more)\b/i;

const isFinding = (record: LogRecord): boolean => record.about !== undefined && !isWrapper(record);
const isSummary = (record: LogRecord): boolean => record.about !== undefined && isWrapper(record);
export const isCount = (record: LogRecord): boolean => record.about === 'test' && isWrapper(record);
const isSure = ({ isTentative }: LogRecord): boolean => !isTentative;

/** The records of the first step that a CI system says has failed. It runs further steps even so. */
export function failedStepIn(records: readonly LogRecord[]): readonly LogRecord[] | undefined {
  const end = records.findIndex(({ boundary }) => boundary === 'failed');
  const start = records.findLastIndex(({ boundary }, at) => at < end && boundary === 'begins');
  return end < 0 ? undefined : records.slice(Math.max(start, 0), end + 1);
}

/** The failed tests if a runner counted some, or else what was found last. Those that are sure come alone. */
function candidatesIn(records: readonly LogRecord[]): LogRecord[] {
  const all = records.filter(isFinding);
  const tests = all.filter(({ about }) => about === 'test');
  const isCounted = tests.length > 0 && records.some(isCount);
  const last = all.findLast(isSure) ?? all.at(-1);
  const found = isCounted
    ? tests
    : all.filter(({ about, end }) => about === last?.about && end > (last?.start ?? 0) - MAX_LINES_OF_BUILD);
  return found.some(isSure) ? found.filter(isSure) : found;
}

/** Whether the script let the tool fail, and ran another command or did much other work before it tidied up. */
function wentOn(after: readonly LogRecord[], { hasFailed, exitCode }: Outcome): boolean {
  const rest = after.slice(after.findLastIndex(isSummary) + 1);
  const work = until(rest, ({ type }) => type === 'clean-up').filter(isWork);
  return work.some(({ type }) => type === 'echo') || work.length > (hasFailed || exitCode ? MAX_WORK : MAX_STATISTICS);
}

/** A summary or a failed step shows that a finding mattered. A tentative one must also stand near that. */
function isBorneOut(finding: LogRecord, after: readonly LogRecord[], isStep: boolean, hasExited: boolean): boolean {
  const summary = after.findIndex(isSummary);
  const isReported = summary >= 0 || isStep;
  const isNear = (summary < 0 ? after.length : summary) <= MAX_RECORDS_AFTER;
  return isSure(finding) ? isReported || (isNear && hasExited) : isReported && isNear;
}

/**
 * The failed tests or the errors in source code that ended the job. Their tools go on after each, so the work that
 * follows does not show that the job got past them. Only what follows the tool's summary does.
 */
export function findingsIn(records: readonly LogRecord[], outcome: Outcome): LogRecord[] {
  const found = candidatesIn(records);
  const last = found.at(-1);
  if (!last) return [];
  const count = last.about === 'test' ? records.findLastIndex(isCount) : -1;
  const after = records.slice(Math.max(records.lastIndexOf(last), count) + 1);
  const isStep = records.at(-1)?.boundary === 'failed';
  if (after.some(({ type }) => type === 'signal')) return [];
  if (isStep && count >= 0) return found;
  const isRival = (record: LogRecord): boolean =>
    isOwnErrorAt(record, outcome.exitCode) && !isWrapper(record) && !record.about && !RESTATES.test(record.message);
  if (after.some(isRival) || (!isStep && wentOn(after, outcome))) return [];
  return count >= 0 || isBorneOut(last, after, isStep, Boolean(outcome.exitCode)) ? found : [];
}

/** The first finding is the cause, and no other error of the log is. */
export function episodeOf(findings: LogRecord[], records: readonly LogRecord[]): Episode {
  const [first, last] = [findings[0], findings.at(-1)];
  const standingOf = (record: LogRecord): Standing => {
    if (record === first) return 'final';
    if (isAside(record)) return 'tolerated';
    const isAfter = record.start >= (last?.end ?? 0);
    return isAfter && (isWrapper(record) || !isError(record)) ? 'final' : 'survived';
  };
  return {
    standings: new Map(records.map((record) => [record, standingOf(record)])),
    episode: findings,
    warnings: [],
    isFollowedByWork: false,
    isDecisive: true,
  };
}
