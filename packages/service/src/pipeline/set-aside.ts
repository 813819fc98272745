import { describeError } from '@causedby/schema';
import { isRefusedData, type Records } from '@causedby/store';
import type { Context } from '../context.ts';
import { settleReads } from './settle-reads.ts';
import { joinWork, type ReadResult, type Work } from './work.ts';

/** The source of the dead letters that hold a job event in place of the input that it came from. */
export const SET_ASIDE = 'pipeline';

const POSTPONE_MS = 10 * 60_000;

type Commit = (work: Work) => Promise<void>;

/** Trying again at once would not help, as it does when the store is down or full. */
function isDueToData(error: unknown): boolean {
  return isRefusedData(error) || error instanceof TypeError || error instanceof RangeError;
}

/** The rest goes last, since it records that what came before has been taken in. */
function partsOf({ arrivals, readResults, reviews, ...rest }: Work): Partial<Work>[] {
  return [
    ...arrivals.map((arrival) => ({ arrivals: [arrival] })),
    ...readResults.map((result) => ({ readResults: [result] })),
    ...reviews.map((key) => ({ reviews: [key] })),
    rest,
  ];
}

/** One read may be awaited by many jobs. Their reviews find the one at fault, so that only it is put off. */
async function leaveToReviews(records: Records, results: readonly ReadResult[], context: Context): Promise<void> {
  const now = Date.now();
  await records.jobs.reviewAt(await settleReads(records, results, context, now), now);
}

async function setAside(part: Work, error: unknown, commit: Commit, context: Context): Promise<void> {
  const [arrival] = part.arrivals;
  if (arrival) {
    const reason = `the event cannot be stored: ${describeError(error)}`;
    return commit(joinWork([{ deadLetters: [{ source: SET_ASIDE, reason, text: JSON.stringify(arrival.event) }] }]));
  }
  const { readResults, reviews } = part;
  if (readResults.length > 0) return context.store.write((records) => leaveToReviews(records, readResults, context));
  const [job] = reviews;
  if (!job) throw error;
  // The job is in the store already, so nothing is lost by diagnosing it later.
  await context.store.write(({ jobs }) => jobs.reviewAt([job], Date.now() + POSTPONE_MS));
  context.log.error({ job }, `cannot store a diagnosis, and will try again later: ${describeError(error)}`);
}

/** Halves a batch that cannot be applied until the part at fault is alone, and sets that one aside. */
export function commitSettingAside(batch: Work, commit: Commit, context: Context): Promise<void> {
  async function attempt(work: Work, knownParts?: Partial<Work>[]): Promise<void> {
    try {
      await commit(work);
    } catch (error) {
      if (!isDueToData(error)) throw error;
      const parts = knownParts ?? partsOf(work);
      if (parts.length === 1) return setAside(work, error, commit, context);
      const middle = parts.length >> 1;
      for (const half of [parts.slice(0, middle), parts.slice(middle)]) await attempt(joinWork(half), half);
    }
  }
  return attempt(batch);
}
