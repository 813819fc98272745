import type { Episode, Outcome, Standing } from './episode.ts';
import { isError } from './error-traits.ts';
import { type LogRecord, until } from './record.ts';
import { isWork } from './runs.ts';

/** A record that could show why the job ended, with what stands around it. */
export interface Suspect {
  record: LogRecord;
  standing: Standing;
  /** Its place among the errors that the log's shape points to, or -1. */
  place: number;
  exitCode: number | undefined;
  /** Back to the last ordinary work, the nearest first. */
  before: LogRecord[];
  /** The same, beyond that work too. */
  earlier: LogRecord[];
  after: LogRecord[];
  /** Those after it that come before the job says that it failed, or tidies up. */
  untilEnd: LogRecord[];
}

const MAX_ERRORS = 24;
const MAX_LAST_RECORDS = 20;
const MAX_RECORDS_BEFORE_ERROR = 3;
const MAX_RECORDS_BEFORE = 12;
const MAX_RECORDS_AFTER = 200;

const endsJob = ({ type }: LogRecord): boolean => type === 'wrapper' || type === 'signal' || type === 'clean-up';

/** The last errors and the lines just before them and, unless a program died in an exception, the last lines. */
export function suspectsIn(records: readonly LogRecord[], shape: Episode, { exitCode }: Outcome): Suspect[] {
  const { standings, episode } = shape;
  // What is tolerated may be a suspect, but says nothing of its neighbours.
  const telling = records.filter(
    (record) => standings.get(record) !== 'tolerated' && (record.statements.length > 0 || isWork(record)),
  );
  const isThrown = episode[0]?.type === 'exception' && shape.isDecisive;
  const lastStart = isThrown ? undefined : tailStart(telling);
  const suspects: Suspect[] = [];
  let [next, errors, sinceError] = [telling.length, 0, MAX_RECORDS_BEFORE_ERROR];
  for (const record of records.toReversed()) {
    const isTelling = telling[next - 1] === record;
    const isNear =
      (lastStart !== undefined && record.start >= lastStart) ||
      (sinceError < MAX_RECORDS_BEFORE_ERROR && !(isThrown && isWork(record)));
    const place = isError(record) ? episode.indexOf(record) : -1;
    const isKept = place === 0 || (errors < MAX_ERRORS && (isError(record) || isNear));
    if (isKept && record.statements.length > 0 && record.type !== 'retry' && record.type !== 'clean-up') {
      const at = next - Number(isTelling);
      const after = telling.slice(next, next + MAX_RECORDS_AFTER);
      const earlier = telling.slice(Math.max(0, at - MAX_RECORDS_BEFORE), at).reverse();
      const before = until(earlier, isWork);
      const standing = standings.get(record) ?? 'tolerated';
      suspects.push({ record, standing, place, exitCode, before, earlier, after, untilEnd: until(after, endsJob) });
    }
    if (!isTelling) continue;
    next--;
    errors += Number(isError(record));
    sinceError = isError(record) ? 0 : sinceError + 1;
  }
  return suspects.reverse();
}

function tailStart(telling: readonly LogRecord[]): number {
  return telling.filter(({ type }) => type !== 'clean-up').at(-MAX_LAST_RECORDS)?.start ?? 0;
}
