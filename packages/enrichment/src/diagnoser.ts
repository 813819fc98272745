import { excerpt, type Interests, LINES_ALWAYS_KEPT } from '@causedby/logs';
import type { Knowledge } from '@causedby/machines';
import type { Candidate, Chain, Diagnosis, JobEvent, JobState, Platform, Profile, Signal } from '@causedby/schema';
import type { Adviser } from './analysers/analyser.ts';
import { adviseOnHeap } from './analysers/jvm.ts';
import { causeKey } from './cause-key.ts';
import { type Cause, causeOf, matchesOf } from './classify/cause.ts';
import { Matcher, matchLine } from './classify/matcher.ts';
import { bySource, toLine } from './classify/statements.ts';
import { candidatesOf } from './classify/why.ts';
import { adviseOnMachines } from './machine-adviser.ts';
import { adviseOnPause } from './paused-adviser.ts';
import { Catalogue } from './rules/catalogue.ts';
import type { Pattern, Rule } from './rules/rule.ts';
import { adviseOnSetup } from './setup-adviser.ts';
import { type Subject, subjectOf } from './subject.ts';
import { translated } from './translated.ts';
import { stuck, unexplained } from './unexplained.ts';
import { word } from './wording/word.ts';
import { adviseOnRetries } from './workflow/adviser.ts';
import { raiseFor, withFurtherChanges } from './workflow/changes.ts';
import { adviseOnEmptyOutput } from './workflow/empty-output.ts';

const advisers: readonly Adviser[] = [
  adviseOnMachines,
  adviseOnHeap,
  withFurtherChanges,
  adviseOnRetries,
  adviseOnPause,
  adviseOnSetup,
  adviseOnEmptyOutput,
];

/** The diagnosis of one chain of jobs. */
export interface Finding {
  diagnosis: Diagnosis;
  causeKey: string;
  state: JobState;
  /** Where the job ran. */
  platform: Platform;
  instance: string;
  chain: Chain;
  subject: Subject;
}

function interestOf(matcher: Matcher): (text: string) => boolean {
  return (text) => matcher.isOfInterest(toLine({ source: '', text, position: 0 }));
}

function meetsAny(conditions: readonly Pattern[]): (text: string) => boolean {
  return (text) => {
    const line = toLine({ source: '', text, position: 0 });
    return conditions.some((each) => matchLine(each, line));
  };
}

export class Diagnoser {
  /** The lines that a reader of a long log must keep. A site's rules may turn on any detail of a line. */
  readonly interests: Interests;
  readonly #catalogue: Catalogue;
  readonly #matcher: Matcher;
  /** What a site's rules ask of a job's other lines. */
  readonly #conditions: readonly Pattern[];
  readonly #isKnownToSite: (text: string) => boolean;

  /** Without a platform's profile, its settings are spoken of in general words. */
  constructor(
    rules: Iterable<Rule>,
    protected readonly profiles: readonly Profile[] = [],
  ) {
    this.#catalogue = Catalogue.of(rules);
    this.#matcher = new Matcher(this.#catalogue);
    const { siteRules } = this.#catalogue;
    const own = siteRules.filter(({ lines }) => lines === 'any');
    const isWanted = own.length > 0 ? interestOf(new Matcher(Catalogue.of(own))) : undefined;
    this.#conditions = siteRules.flatMap(({ requires, unless, captures }) => [...requires, ...unless, ...captures]);
    this.#isKnownToSite = meetsAny([...this.#conditions, ...siteRules.flatMap(({ patterns }) => patterns)]);
    const isContext = this.#conditions.length > 0 ? meetsAny(this.#conditions) : undefined;
    this.interests = { isKnown: interestOf(this.#matcher), isWanted, isContext };
  }

  get rules(): Rule[] {
    return [...this.#catalogue];
  }

  /** Pure. `undefined` when nothing is wrong. `exceededWaitMs` is the limit past which the job has waited, if it has. */
  diagnose(chain: Chain, knowledge: Knowledge = {}, exceededWaitMs?: number): Finding | undefined {
    const subject = this.#subjectOf(chain, exceededWaitMs !== undefined);
    if (!subject) return undefined;
    const scan = this.#matcher.scan(subject);
    const [match] = matchesOf(scan, subject, knowledge);
    const withoutRule = (): Cause | undefined =>
      exceededWaitMs === undefined ? unexplained(subject, scan.log) : stuck(subject, exceededWaitMs);
    const cause = match ? causeOf(match, scan.log) : withoutRule();
    if (!cause) return undefined;

    const worded = word(cause, subject, (setting) => raiseFor(setting, cause.facts, subject, knowledge));
    const diagnosis = advisers.reduce((advised, advise) => advise(advised, subject, knowledge), worded);
    const key = causeKey(cause.rule, diagnosis, subject, cause.telling);
    return {
      diagnosis,
      causeKey: key,
      state: subject.state,
      platform: subject.platform,
      instance: subject.instance,
      chain,
      subject,
    };
  }

  /** The rules that match a chain, and why each but the first lost. */
  candidates(chain: Chain, knowledge: Knowledge = {}): Candidate[] {
    const subject = this.#subjectOf(chain);
    return subject ? candidatesOf(this.#matcher.scan(subject), subject, knowledge) : [];
  }

  /** The event with an excerpt of each long log. It is what is stored, and so it is what `explain` diagnoses too. */
  condense(event: JobEvent): JobEvent {
    if (event.signals.length <= LINES_ALWAYS_KEPT) return event;
    const isWanted = (signal: Signal): boolean => this.#matcher.isOfInterest(toLine(signal));
    const kept = new Set(bySource(event.signals).flatMap((stream) => excerpt(stream, isWanted)));
    // A condition reads only the last line that meets it, however many do.
    for (const condition of this.#conditions) {
      const last = event.signals.findLast((signal) => matchLine(condition, toLine(signal)));
      if (last) kept.add(last);
    }
    return { ...event, signals: event.signals.filter((signal) => kept.has(signal)) };
  }

  #subjectOf(chain: Chain, isOverdue = false): Subject | undefined {
    const subject = subjectOf(chain, this.profiles, isOverdue);
    if (subject) subject.signals = subject.signals.map((signal) => translated(signal, this.#isKnownToSite));
    return subject;
  }
}
