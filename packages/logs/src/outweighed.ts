import {
  isHttpRefusal,
  isIncidental,
  isOfBrokenPipe,
  isOfEmptyInput,
  isOfMissingFile,
  isOfReader,
  isOfTransfer,
  isOfUnreadFile,
  isOnPipe,
  isOverruled,
  isSerious,
  isWrapper,
  lacksData,
  quotesAnother,
} from './error-traits.ts';
import type { LogRecord } from './record.ts';

/** At each end of a long episode, which keeps the work linear. */
const MAX_COMPARED = 30;

/** Whether the script got past an error on its way to a later one that has nothing to do with it. */
function wasPassed(record: LogRecord, later: LogRecord, exitCode: number | undefined): boolean {
  const missesItsResult = lacksData(later) && (isOfUnreadFile(record) || isIncidental(later, exitCode));
  return isIncidental(record, exitCode) && !missesItsResult && !isOfEmptyInput(later) && !isOfTransfer(later);
}

/** Whether an error is only what another program sees once the earlier one has failed. */
function followsFrom(record: LogRecord, earlier: LogRecord, exitCode: number | undefined): boolean {
  if (isIncidental(record, exitCode)) return lacksData(record);
  if (isIncidental(earlier, exitCode)) return isOfUnreadFile(earlier) && isOfEmptyInput(record);
  // A program that lacks an input leaves an empty output.
  if (isOfMissingFile(earlier)) return isOfEmptyInput(record) && quotesAnother(record, earlier);
  const isOtherProgram =
    earlier.program !== undefined || earlier.severity === 'fatal' || (isHttpRefusal(earlier) && isOfReader(record));
  return isOtherProgram && lacksData(record) && !lacksData(earlier);
}

/** A pipe breaks when its reader ends, which a utility's complaint further up does not show. */
function brokeLater(record: LogRecord, earlier: LogRecord, exitCode: number | undefined): boolean {
  return isOfBrokenPipe(record) && isIncidental(earlier, exitCode) && earlier.end < record.start;
}

/** A failed download does not explain it. */
function standsAlone(record: LogRecord, exitCode: number | undefined): boolean {
  const missesData = isOnPipe(record) || isOfEmptyInput(record) || isOfUnreadFile(record) || isOfTransfer(record);
  return !missesData && !isWrapper(record) && !isIncidental(record, exitCode);
}

function isOutweighed(record: LogRecord, other: LogRecord, exitCode: number | undefined): boolean {
  if (other.severity === 'fatal' && brokeLater(other, record, exitCode)) return true;
  if (isOverruled(record, exitCode) && record.end <= other.start && standsAlone(other, exitCode)) return true;
  if (other === record || !isSerious(other) || isOnPipe(other)) return false;
  const isLater = other.start < record.start;
  // What fails while a failed command is being handled is not why it failed.
  if (isWrapper(other)) return isLater && Boolean(other.depth) && record.depth !== undefined && lacksData(record);
  if (brokeLater(record, other, exitCode)) return false;
  if (isOnPipe(record)) return isLater || !lacksData(other);
  if (other.type === 'signal') return lacksData(record) || isIncidental(record, exitCode);
  // The lines of one program are for the rules to choose from.
  const isOtherProgram = record.program ? record.program !== other.program : isIncidental(record, exitCode);
  if (!isOtherProgram) return false;
  if (isLater && !isSerious(record) && isOverruled(other, exitCode)) return false;
  return !isSerious(record) || (isLater ? followsFrom : wasPassed)(record, other, exitCode);
}

/** The errors of an episode that another of them explains or makes unimportant. */
export function outweighedIn(errors: readonly LogRecord[], exitCode: number | undefined): Set<LogRecord> {
  const compared = [...errors.slice(0, MAX_COMPARED), ...errors.slice(MAX_COMPARED).slice(-MAX_COMPARED)];
  const outweighed = new Set(
    errors.filter((record) => compared.some((other) => isOutweighed(record, other, exitCode))),
  );
  // The reader of a pipe may complain on several lines, of which only one names the pipe.
  const isReaders = (record: LogRecord): boolean => isOnPipe(record) || isOfEmptyInput(record);
  const cause = errors.find(
    (record) => !outweighed.has(record) && !isWrapper(record) && !isOnPipe(record) && record.level !== 'info',
  );
  const later = cause && (isSerious(cause) || !cause.program) ? errors.slice(errors.indexOf(cause) + 1) : [];
  if (cause && later.some(isOnPipe))
    for (const record of later) if (isReaders(record) && !brokeLater(record, cause, exitCode)) outweighed.add(record);
  // Once another program has found the cause's output wanting, the script has gone on without that result.
  const next = later.findIndex((record) => record.program && record.program !== cause?.program && isReaders(record));
  if (next >= 0 && cause && !isIncidental(cause, exitCode))
    for (const record of later.slice(next + 1)) if (lacksData(record)) outweighed.add(record);
  return outweighed;
}
