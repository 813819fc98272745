/**
 * Reads a log as an engineer does, and knows no rule: `parse` turns lines into records, `locate` finds the errors that
 * ended the job among them, and `excerpt` keeps what those two need of a long log. Pure.
 */

export type { Standing } from './episode.ts';
export { isHeading, isOfMissingFile, isSerious, isUsuallyIgnored, NOT_FOUND_CODE, saysExited } from './error-traits.ts';
export { excerpt, LINES_ALWAYS_KEPT } from './excerpt.ts';
export { inEnglish } from './in-english.ts';
export { locate } from './locate.ts';
export type { Location } from './location.ts';
export { parse } from './parse.ts';
export type { NumberedLine } from './passages.ts';
export { FINDINGS, type Finding, type LogRecord } from './record.ts';
export { type Interests, LogReducer } from './reduce.ts';
export { probabilityOf, topicOf } from './topic.ts';
export { TOPICS, type Topic } from './topic-features.ts';
export { saysFailed, withoutAdvice } from './vocabulary.ts';
