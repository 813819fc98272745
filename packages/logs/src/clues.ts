import {
  isError,
  isIncidental,
  isOnPipe,
  isOwnErrorAt,
  isUsuallyIgnored,
  isWrapper,
  lacksData,
} from './error-traits.ts';
import { isImposed } from './exit-notice.ts';
import { type LogRecord, until } from './record.ts';
import { isWork } from './runs.ts';
import type { Suspect } from './suspects.ts';
import { ORDINARY, UNEXPLAINED } from './topic-features.ts';
import { withoutAdvice } from './vocabulary.ts';

const MAX_COUNT = 40;

/** Each further one counts for less. */
const amount = (count: number): number => Math.log1p(Math.min(count, MAX_COUNT)) / 2;
const amountOf = (records: LogRecord[], test: (record: LogRecord) => boolean): number =>
  amount(records.filter(test).length);

const NAMES_FILE = /\w[./][a-z]/;
const reasonIn = (topics: number[]): number => 1 - (topics[ORDINARY] ?? 0) - (topics[UNEXPLAINED] ?? 0);

/** What speaks for or against a suspect. `npm run learn` gives each clue its weight. */
const CLUES = {
  'any line': () => true,
  'the exit code is known': ({ exitCode }) => Boolean(exitCode),
  'the job was stopped from outside': ({ exitCode, record }) => isImposed(exitCode ?? 0) && record.type !== 'signal',

  'has the words of a failure': ({ record }) => record.severity === 'minor',
  'is an error': ({ record }) => record.severity === 'error',
  'ended a program': ({ record }) => record.severity === 'fatal',
  'has the level of an error': ({ record }) => record.level === 'error',
  'has the level of a warning': ({ record }) => record.level === 'warning',
  'has the level of news': ({ record }) => record.level === 'info' || record.level === 'debug',
  'is an exception': ({ record }) => record.type === 'exception',
  'is wrapped in another exception': ({ record }) => Boolean(record.depth),
  'only points to another error': ({ record }) => isWrapper(record),
  'is a notice of a signal': ({ record }) => record.type === 'signal',
  'is usage text': ({ record }) => record.type === 'usage',
  'says that the program goes on': ({ record }) => record.type === 'recovery',
  "is a utility's": ({ record, exitCode }) => isIncidental(record, exitCode),
  'is usually ignored': ({ record }) => isUsuallyIgnored(record.message),
  'is about a pipe': ({ record }) => isOnPipe(record),
  'lacks data': ({ record }) => lacksData(record),
  'names a file': ({ record }) => NAMES_FILE.test(record.message),
  'is long': ({ record }) => amount(record.message.split(' ', MAX_COUNT).length),

  'reads like a reason': (_, topics) => reasonIn(topics),
  'does not read like ordinary work': (_, topics) => Math.log(Math.max(reasonIn(topics), 0) + 0.01) / 3,
  'gives no reason': (_, topics) => topics[UNEXPLAINED] ?? 0,

  'work follows': ({ after }) => amountOf(after, isWork),
  'work follows before the end': ({ untilEnd }) => amountOf(untilEnd, isWork),
  'lines follow before the end': ({ untilEnd }) => amount(untilEnd.length),
  'a notice of failure follows': ({ after }) => after.some((each) => isWrapper(each) || each.type === 'signal'),
  'an error is next': ({ after: [next] }) => next !== undefined && isError(next) && !isWrapper(next),
  'a wrapper is next': ({ after: [next] }) => next !== undefined && isWrapper(next),
  'usage text is next': ({ after: [next] }) => next?.type === 'usage',
  'later errors': ({ after, exitCode }) => amountOf(after, (each) => isOwnErrorAt(each, exitCode) && !isWrapper(each)),
  'work and then an error follow': ({ after, exitCode }) =>
    after.slice(until(after, isWork).length).some((each) => isOwnErrorAt(each, exitCode) && !isWrapper(each)),
  'a program dies later': ({ after }) => after.some((each) => each.severity === 'fatal' && !isWrapper(each)),
  'a pipe breaks later': ({ after }) => after.some((each) => isError(each) && isOnPipe(each)),
  'a later program lacks data': ({ after, record, exitCode }) =>
    !isIncidental(record, exitCode) && after.some((each) => isError(each) && lacksData(each)),
  'lacks data after an error': ({ earlier, record, exitCode }) =>
    lacksData(record) && earlier.some((each) => isError(each) && !isIncidental(each, exitCode) && !lacksData(each)),
  'is said again': ({ after, record }) => after.some(({ message }) => message === record.message),
  'earlier errors': ({ before, exitCode }) => amountOf(before, (each) => isOwnErrorAt(each, exitCode)),
  'comes after a wrapper': ({ before }) => before.some(isWrapper),
  'comes in the clean-up': ({ before }) => before.some(({ type }) => type === 'clean-up'),

  'is among the last lines': ({ standing }) => standing === 'final',
  'follows from another error': ({ standing }) => standing === 'consequence',
  'was tolerated': ({ standing }) => standing === 'tolerated',
  'is in the episode': ({ place }) => place >= 0,
  'heads the episode': ({ place }) => place === 0,
} satisfies Record<string, (suspect: Suspect, topics: number[]) => number | boolean>;

type Clue = keyof typeof CLUES;
export const CLUE_NAMES = Object.keys(CLUES) as Clue[];
const MEASURES = Object.values(CLUES);

/** How far each clue holds, in the order of `CLUE_NAMES`. */
export function cluesOf(suspect: Suspect, readTopics: (message: string) => number[]): number[] {
  const topics = readTopics(withoutAdvice(suspect.record.message));
  return MEASURES.map((measure) => Number(measure(suspect, topics)));
}
