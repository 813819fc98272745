import { isSerious, locate, parse } from '@causedby/logs';
import { clip, type JobEvent } from '@causedby/schema';

const MAX_QUOTED_LENGTH = 200;

/**
 * For a log with no outcome in which no failure was found. It may have failed all the same: standard output is
 * buffered, so a program's progress often stands below the error that ended it.
 */
export function noteOnPassedError([event, another]: readonly JobEvent[]): string[] {
  if (another || event?.platform !== 'log' || event.state !== 'unknown') return [];
  const [error] = locate(parse(event.signals), { hasFailed: true }).episode;
  const signal = error && isSerious(error) ? event.signals[error.statements[0] ?? -1] : undefined;
  if (!signal) return [];
  const quoted = `${signal.line ? `line ${signal.line}: ` : ''}${clip(signal.text, MAX_QUOTED_LENGTH)}`;
  return [
    `Nothing shows that the job failed, since the log goes on after its last error (${quoted}). If it did fail, \`causedby explain --exit-code N\` says why.`,
  ];
}
