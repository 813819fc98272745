import type { Finding } from '@causedby/enrichment';
import { isSerious, parse } from '@causedby/logs';
import { asProse, type JobEvent } from '@causedby/schema';
import { withExitCode } from './exit-code.ts';

const MAX_QUOTED_LENGTH = 200;

/**
 * For a log with no outcome in which no failure was found. It may have failed all the same: standard output is
 * buffered, so a program's progress often stands below the error that ended it.
 */
export function noteOnPassedError(events: readonly JobEvent[], diagnose: (events: JobEvent[]) => Finding[]): string[] {
  const [event, another] = events;
  if (another || event?.platform !== 'log' || event.state !== 'unknown') return [];
  const error = diagnose(withExitCode(events, 1))[0]?.diagnosis.evidence[0];
  if (!error?.line || !parse([error]).some(isSerious)) return [];
  const quoted = asProse(error.text, MAX_QUOTED_LENGTH);
  return [
    `Nothing shows that the job failed, since the log goes on after the error on line ${error.line} (${quoted}). If it did fail, \`causedby explain --exit-code N\` says why.`,
  ];
}
