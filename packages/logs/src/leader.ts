import {
  isError,
  isHeading,
  isIncidental,
  isOfEmptyInput,
  isOfUnreadFile,
  isOnPipe,
  isSerious,
  isWrapper,
  lacksData,
} from './error-traits.ts';
import { isImposed } from './exit-notice.ts';
import type { Suspect } from './suspects.ts';
import type { Weighed } from './weigh.ts';

/** What a record needs to head an episode in which the log's shape did not put it. */
const MIN_SCORE = { exited: -0.5, otherwise: 0.25 };
const MIN_LEAD = 0.5;
/** How far behind the leader an error may be and still be a cause. */
const MAX_LAG = 2;
const MAX_LAG_OF_OWN_ERROR = 3;
const MAX_LAG_OF_REMARK = 1.5;

export function mayLead({ record, standing, exitCode }: Suspect): boolean {
  if (standing === 'tolerated' || isWrapper(record) || record.type === 'usage') return false;
  if (isHeading(record)) return false;
  return standing !== 'survived' || !isIncidental(record, exitCode);
}

/** A utility's complaint yields to the error whose result it misses, and to a later one, for which the script got past it. */
function beyondUtility(leader: Weighed, eligible: readonly Weighed[]): Weighed {
  const { record, earlier, exitCode, score } = leader;
  if (!isIncidental(record, exitCode) && !isOfUnreadFile(record)) return leader;
  const follows = ({ record: other }: Weighed): boolean =>
    Boolean(exitCode) && other.start > record.start && !lacksData(other) && !isOnPipe(other);
  // What comes between may be long, such as a list of the files that the script saves.
  const isInReach = (other: Weighed): boolean =>
    exitCode && isSerious(other.record)
      ? other.record.start < record.start && other.score > score - MAX_LAG_OF_OWN_ERROR
      : earlier.includes(other.record) && other.score > score - MAX_LAG;
  const precedes = (other: Weighed): boolean => lacksData(record) && !isOfUnreadFile(other.record) && isInReach(other);
  const own = eligible.filter((other) => other.score > MIN_LEAD && !isIncidental(other.record, exitCode));
  return own.find((other) => follows(other) || precedes(other)) ?? leader;
}

/** The record that ended the job. The log's shape decides, unless the clues speak clearly for another. */
export function leaderOf(eligible: readonly Weighed[], hasFailed: boolean): Weighed | undefined {
  const [best] = eligible;
  const head = eligible.find(({ place }) => place >= 0);
  const least = best?.exitCode ? MIN_SCORE.exited : MIN_SCORE.otherwise;
  const needed = head ? Math.max(least, head.score + MIN_LEAD) : least;
  const isInDoubt = !hasFailed && (!head || isIncidental(head.record, head.exitCode));
  // A program that is stopped from outside has no last words.
  const isSilenced = isImposed(best?.exitCode ?? 0) && best?.place === -1 && best.record.type !== 'signal';
  const leader = best && !isInDoubt && !isSilenced && best.score > needed ? best : head;
  return leader && beyondUtility(leader, eligible);
}

/** Whether an error only follows from the leader's, or is too unlikely beside it. */
export function isLeftBehind({ record, standing, score, exitCode }: Weighed, leader: Weighed): boolean {
  if (standing !== 'final' || record.depth) return false;
  // A program often gives the reason on its next line.
  if (record.program && record.program === leader.record.program && record.start === leader.record.end) return false;
  const isUtilitys = isIncidental(record, exitCode) && !isIncidental(leader.record, exitCode);
  const isOtherProgram = isUtilitys || (record.type === 'exception' && leader.record.type === 'message');
  const missesResult = isOfUnreadFile(record)
    ? !isOfUnreadFile(leader.record)
    : isOtherProgram && lacksData(record) && !lacksData(leader.record);
  if (missesResult && record.start > leader.record.start) return true;
  if (!exitCode || record.depth !== undefined) return false;
  const isEarlier = record.end <= leader.record.start;
  if (isEarlier && isOfUnreadFile(record) && isOfEmptyInput(leader.record)) return false;
  if (isEarlier && isOfUnreadFile(record) && !lacksData(leader.record) && !isOnPipe(leader.record)) return true;
  if (isEarlier && record.severity === 'minor' && isSerious(leader.record))
    return score < leader.score - MAX_LAG_OF_REMARK;
  return (isUtilitys || isError(record)) && score < leader.score - MAX_LAG;
}
