import { NOT_FOUND_CODE } from '@causedby/logs';
import type { Knowledge } from '@causedby/machines';
import { Confidence, clip, type Facts, type Retry, type Signal } from '@causedby/schema';
import { analysers } from '../analysers/analysers.ts';
import { type Rule, TIER } from '../rules/rule.ts';
import type { Subject } from '../subject.ts';
import { factsShownBy } from '../wording/templates.ts';
import { hintsOf, type Located, lastErrorOf, lastLinesOf, signalsOf, suspectsOf } from './last-error.ts';
import { confirmed, type Match, type Scan } from './matcher.ts';
import type { JobLog, Statement } from './statements.ts';

/** A rule that applies, with all that its wording needs. */
export interface Cause {
  rule: Rule;
  facts: Facts;
  /** The line that shows the cause, then its context. */
  evidence: Signal[];
  confidence: Confidence;
  retry: Retry;
  /** The step that an engine's report is about. */
  step?: string;
  /** The error whose own words the summary keeps, where they say more than the rule's. */
  quoted?: Located;
  /** The rule only points to that error, so its words are the answer. */
  isWrapped?: boolean;
  /** What tells one failure that no rule knows from another. */
  telling?: string;
}

const MAX_SAID_LENGTH = 600;
const MAX_QUOTED_LEAD = 180;
const BARE_EXCEPTION = /^[A-Z]\w+(?:Error|Exception):$/;

function* analysed(matches: Iterable<Match>, subject: Subject, knowledge: Knowledge): Generator<Match> {
  for (const match of matches) {
    const { rule } = match;
    // Cancelling a job kills it, and whatever it says as it dies is no cause.
    if (subject.state === 'cancelled' && rule.kind !== 'cancelled' && !rule.states) continue;
    const facts = rule.analyser ? analysers[rule.analyser]?.(match.facts, subject, knowledge) : {};
    if (facts) yield Object.assign(match, { facts: Object.assign({}, match.facts, facts) });
  }
}

function namesCause({ rule: { role, kind, priority, confidence, retry }, statement }: Match): boolean {
  const onlyQuotes =
    kind === 'command' && (priority <= TIER.wrapper || (confidence === 'possible' && retry === 'unknown'));
  // A crash often follows an error that says more.
  const { type, exitCode } = statement.record;
  const isCrash = kind === 'command' && ['signal', 'wrapper'].includes(type) && priority < TIER.common;
  return role === 'cause' && statement.standing === 'final' && !onlyQuotes && (!isCrash || exitCode === NOT_FOUND_CODE);
}

/** The matches that hold up, best first. An error's topic counts only where no rule names a cause of the job's end. */
export function* matchesOf(
  { candidates, log, byTopic }: Scan,
  subject: Subject,
  knowledge: Knowledge,
): Generator<Match> {
  const matches = analysed(confirmed(candidates, log), subject, knowledge);
  const { value: first, done } = matches.next();
  // Any rule says more than that the command is at fault.
  const lastResort = !done && namesCause(first) ? [] : byTopic().filter(({ rule }) => done || rule.kind !== 'command');
  if (lastResort.length > 0) yield* analysed(confirmed([...candidates, ...lastResort], log), subject, knowledge);
  else if (!done) {
    yield first;
    yield* matches;
  }
}

const atMost = (a: Confidence, b: Confidence): Confidence =>
  Confidence.options.indexOf(a) > Confidence.options.indexOf(b) ? a : b;

/** A rule is as sure as it claims only of the error that the log ends with. */
function confidenceOf({ rule, statement: { standing, stream, record } }: Match): Confidence {
  if (rule.lines === 'any')
    return standing === 'final' || rule.priority >= TIER.specific ? rule.confidence : 'possible';
  const hasRival = stream.episode.some(
    (other) => other.severity === 'fatal' && other.start > record.start && other.depth === undefined,
  );
  return stream.isFollowedByWork || hasRival ? atMost(rule.confidence, 'likely') : rule.confidence;
}

function factsOf({ record: { message, program } }: Located, namesProgram = false): Facts {
  const said = namesProgram && message.startsWith(`${program}: `) ? message.slice(`${program}: `.length) : message;
  return { said: clip(said, MAX_SAID_LENGTH), ...(program && namesProgram && { program }) };
}

/** The record's words or, of a long line, those that lead up to what the rule matched. */
function wordsAround({ statement, pattern, end }: Match): Facts {
  const { record, signal } = statement;
  const isInOpening = record.message.slice(0, MAX_QUOTED_LEAD).includes(signal.text.slice(Math.max(0, end - 12), end));
  if (!pattern || isInOpening || record.message.length <= MAX_QUOTED_LEAD * 1.5) return factsOf(statement);
  const lead = signal.text
    .slice(Math.max(0, end - MAX_QUOTED_LEAD), end)
    .replace(end > MAX_QUOTED_LEAD ? /^.*?[:.,] |^\S* / : '', '');
  return { ...factsOf(statement), said: clip(lead + signal.text.slice(end), MAX_SAID_LENGTH) };
}

/** Such a rule only points inwards, so the error that it wraps is the one to show. */
function isWrapper({ rule, statement }: Match): boolean {
  return (
    (rule.priority <= TIER.generic || (rule.priority < TIER.common && rule.kind === 'command')) &&
    (['wrapper', 'usage'].includes(statement.record.type) || rule.priority <= TIER.wrapper)
  );
}

/** A rule for a platform's or an engine's own words has already said all that they hold. */
function isQuotable({ rule, statement: { record } }: Match): boolean {
  return (
    rule.lines === 'final' && (record.type !== 'wrapper' || (rule.exits.length > 0 && rule.priority <= TIER.wrapper))
  );
}

/** The lines of a record below the one that a rule has read, which often list the files. */
function restOf({ record, stream, signal }: Statement): Located | undefined {
  const signals = signalsOf({ record, stream });
  const below = record.type === 'wrapper' ? [] : signals.slice(signals.indexOf(signal) + 1);
  const message = below.map(({ text }) => text).join(' ');
  return message ? { stream, record: { ...record, message, detail: undefined } } : undefined;
}

function quotedBy(match: Match, lastError: Located | undefined): Located | undefined {
  if (isQuotable(match)) return match.statement;
  // A rule for an exit code takes its words from the first line of the error, or from the shell's notice of the signal.
  const isRead = (error: Located): boolean =>
    error.record.type === 'signal' || signalsOf(error).some((each) => match.supporting.includes(each));
  return !match.pattern && lastError && isRead(lastError) ? lastError : restOf(match.statement);
}

function stepOf({ statements }: JobLog): string | undefined {
  const [step, another] = new Set(statements.flatMap(({ record }) => record.step ?? []));
  return another ? undefined : step;
}

/** Of the lines below an exception's bare name: the errors that a program printed there, or else the first. */
function messageBelow({ stream: { signals }, signal }: Statement): Signal[] {
  const [first, ...rest] = signals.slice(signals.indexOf(signal) + 1);
  const errors = rest.filter(({ text }) => /^(?:error|critical|fatal)\b/i.test(text));
  return first ? [...errors.slice(0, 1), first] : [];
}

/** The line that shows the cause, then its context. */
function evidenceOf(match: Match, log: JobLog, lastError: Located | undefined): Signal[] {
  const { rule, statement, supporting } = match;
  const { stream, standing, record } = statement;
  const own = [statement.signal, ...supporting.filter((each) => log.statements.some(({ signal }) => signal === each))];
  const pointsInwards = isWrapper(match) || (rule.exits.length > 0 && record.exitCode !== undefined);
  if (lastError && lastError.record !== record && pointsInwards)
    return [...signalsOf(lastError).slice(0, 2), ...suspectsOf(lastError.stream).slice(0, 4), ...own];
  const inRecord = signalsOf(statement).slice(0, 3);
  if (BARE_EXCEPTION.test(statement.signal.text)) return [...messageBelow(statement), ...own];
  if (!lastError && pointsInwards)
    return [
      statement.signal,
      ...lastLinesOf(log).slice(0, 1),
      ...hintsOf(log),
      ...lastLinesOf(log),
      ...own,
      ...inRecord,
      ...log.streams.flatMap(suspectsOf),
    ];
  const isUnknown = rule.kind === 'unknown';
  const around = lastError && (isUnknown || stream.episode.length === 0) ? lastError.stream : stream;
  const suspects = standing === 'final' || isUnknown ? suspectsOf(around) : [];
  const unread = rule.kind === 'input' && stream.unreadFile ? signalsOf({ record: stream.unreadFile, stream }) : [];
  if (record === stream.finding) return [statement.signal, ...inRecord, ...own, ...suspects];
  const rival = suspects.filter((each) => !inRecord.includes(each)).slice(0, 1);
  return [statement.signal, ...rival, ...own, ...inRecord, ...suspects, ...unread];
}

function suppliedFacts(match: Match, log: JobLog, lastError: Located | undefined): Facts {
  const { rule, statement } = match;
  const shown = factsShownBy(rule);
  if (!isWrapper(match)) return shown.has('said') ? wordsAround(match) : {};
  if (lastError)
    return lastError.record === statement.record && statement.record.type !== 'message' ? {} : factsOf(lastError, true);
  if (statement.record.type === 'usage') return factsOf(statement);
  const [last] = shown.has('lastLine') ? lastLinesOf(log) : [];
  return last ? { lastLine: clip(last.text, MAX_SAID_LENGTH) } : {};
}

export function causeOf(match: Match, log: JobLog): Cause {
  const { rule, statement } = match;
  const lastError = lastErrorOf(log);
  const wrapped = isWrapper(match) && lastError?.record !== statement.record ? lastError : undefined;
  // No rule knows the wrapped error, so nothing shows whose fault it is or whether it will come again.
  const claimsNothing = wrapped !== undefined && rule.kind === 'command';
  return {
    rule,
    facts: Object.assign(suppliedFacts(match, log, lastError), match.facts),
    evidence: evidenceOf(match, log, lastError),
    confidence: claimsNothing ? 'possible' : confidenceOf(match),
    retry: claimsNothing ? 'unknown' : rule.retry,
    step: stepOf(log),
    quoted: wrapped ?? quotedBy(match, lastError),
    isWrapped: claimsNothing,
    telling: (lastError ?? statement).record.message,
  };
}
