import { episodeIn, type Outcome } from './episode.ts';
import { isError, isWrapper } from './error-traits.ts';
import { isImposed } from './exit-notice.ts';
import { episodeOf, failedStepIn, findingsIn, isCount } from './findings.ts';
import { isLeftBehind, leaderOf, mayLead } from './leader.ts';
import type { Location } from './location.ts';
import { withOrigin } from './origin.ts';
import type { LogRecord } from './record.ts';
import { type Suspect, suspectsIn } from './suspects.ts';
import { certaintyOf, rank, weighed } from './weigh.ts';

const SHOWN = { maxLag: 3.5, minScore: -5 };
const USUAL_FAILURE = { hasFailed: true, exitCode: 1 };

const statesEnd = (record: LogRecord): boolean => Boolean(record.exitCode) && record.type !== 'recovery';

/** A log may state the exit code itself. */
export function outcomeIn(records: readonly LogRecord[], { hasFailed, hasExited, exitCode }: Outcome): Outcome {
  return { hasFailed, hasExited, exitCode: exitCode ?? records.findLast(statesEnd)?.exitCode };
}

/** The word "failed" by itself is as often a value in a table. */
const reportsFailure = ({ record, standing }: Suspect): boolean =>
  standing === 'final' && ((isWrapper(record) && record.message.includes(' ')) || record.type === 'usage');

/** Finds the errors that ended the job. What stands outside a CI job's failed step has no standing. */
export function locate(all: readonly LogRecord[], known: Outcome): Location {
  const step = isImposed(known.exitCode ?? 0) ? undefined : failedStepIn(all);
  const records = step ?? all;
  const ofStep = step && outcomeIn(step, { hasFailed: true });
  // A step may pass on the code of a program that it stopped itself, and say why.
  const outcome = ofStep && !isImposed(ofStep.exitCode ?? 0) ? ofStep : outcomeIn(records, known);
  const findings = isImposed(outcome.exitCode ?? 0) ? [] : findingsIn(records, outcome);
  const [finding] = findings;
  if (!finding) return withOrigin(locateError(records, outcome), records);
  const reports = records.filter((record) => isWrapper(record) && record.start > finding.start).slice(0, 1);
  // A test's bare name gives no reason, which some other line may.
  const byErrors = finding.isTentative ? locateError(records, outcome) : undefined;
  // Scripts print such marks too, and only a runner's count shows that it was a test.
  const isOnlyMark = finding.about === 'test' && !step && !records.some(isCount);
  if (byErrors && isOnlyMark && byErrors.episode.some((record) => !record.about)) return withOrigin(byErrors, records);
  const others = byErrors?.episode.slice(0, 1) ?? reports;
  const suspects = [finding, ...findings.slice(1).slice(-1), ...others].map((record) => ({ record, odds: 1 }));
  return { ...episodeOf(findings, records), suspects, finding };
}

/** Where a job seems to have failed and its exit code is unknown, the usual code tells what its script let pass. */
function locateError(records: readonly LogRecord[], outcome: Outcome): Location {
  const location = locateAt(records, outcome);
  if (outcome.exitCode !== undefined) return location;
  const [error] = location.episode;
  const hasRivals = error && records.some((other) => other !== error && isError(other));
  if (!outcome.hasExited && !hasRivals) return location;
  const assumed = locateAt(records, USUAL_FAILURE);
  const [cause] = assumed.episode;
  if (!cause) return location;
  // That the job failed at all may be a guess, which makes no line surer.
  const isGuess = cause === error && !outcome.hasExited;
  return isGuess ? { ...assumed, suspects: location.suspects, certainty: location.certainty } : assumed;
}

/** First by the shape of the log, then by weighing each line that could show the cause. */
function locateAt(records: readonly LogRecord[], outcome: Outcome): Location {
  const shape = episodeIn(records, outcome);
  const suspects = suspectsIn(records, shape, outcome);
  // Most logs leave nothing to choose, and weighing takes longer than parsing.
  const [only, ...rivals] = suspects.filter(({ record }) => isError(record) && !isWrapper(record));
  const hasDied = only?.record.severity === 'fatal' && only.record.type !== 'message';
  if (only?.place === 0 && rivals.length === 0 && (hasDied || suspects.length === 1)) {
    const shown = [only.record, ...shape.warnings].map((record, at) => ({ record, odds: Number(at === 0) }));
    return { suspects: shown, certainty: () => certaintyOf(weighed(only)), ...shape };
  }

  const reports = suspects.filter(reportsFailure);
  const hasFailed = Boolean(outcome.exitCode) || reports.length > 0;
  if (!suspects.some(mayLead) || (!hasFailed && shape.episode.length === 0))
    return { suspects: reports.map(({ record }) => ({ record, odds: 1 })), ...shape };

  const ranked = rank(suspects, shape);
  const eligible = ranked.filter(mayLead);
  const leader = leaderOf(eligible, hasFailed);
  const top = leader?.score ?? ranked[0]?.score ?? 0;
  const shown = [...new Set([...(leader ? [leader] : []), ...ranked])]
    .filter((each) => each === leader || each.score > Math.max(top - SHOWN.maxLag, SHOWN.minScore))
    .map(({ record, score }) => ({ record, odds: Math.exp(Math.min(score - top, 0)) }));
  if (!leader) return { suspects: shown, ...shape };

  const behind = new Set(eligible.filter((each) => isLeftBehind(each, leader)).map(({ record }) => record));
  const standings = new Map(shape.standings).set(leader.record, 'final');
  for (const record of behind) standings.set(record, 'consequence');
  const inOrder = [leader, ...eligible.filter(({ place }) => place >= 0)].map(({ record }) => record);
  const episode = [...new Set([...inOrder, ...shape.episode])].filter((record) => !behind.has(record));
  return { suspects: shown, certainty: () => certaintyOf(leader), ...shape, standings, episode };
}
