import type { AffectedJob, Diagnosis, Evidence, Retry } from './diagnosis.ts';
import { isAnonymous } from './job-event.ts';

/** Thousands separators by hand: `Intl` takes tens of milliseconds to start. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

export function listOf(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** The question that offers other names for a mistaken one. Empty where there are none. */
export function describeMeant(names: readonly string[]): string {
  return names.length > 0 ? `Did you mean ${listOf(names, 'or')}?` : '';
}

export function clip(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Code in backticks, and a command that ends an action. */
export const COPIED = /`[^`]*`|(?<=: )(?:aws|az|cat|curl|flux|gcloud|gsutil|kubectl|sacct|scontrol|tail) .*/g;

/** As `clip`, but a command is left out whole: a part of one could do something else. */
export function clipProse(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const cut = [...text.matchAll(COPIED)].find(({ 0: code, index }) => index + code.length >= maxLength);
  return clip(text, Math.min(maxLength, (cut?.index ?? maxLength) + 1));
}

/** A job's words inside a sentence of advice, where backticks would make a command of them. */
export const asProse = (text: string, maxLength: number): string => clip(text, maxLength).replaceAll('`', "'");

/** A single space is left alone, since replacing each by itself is most of the cost. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, ' ').trim();
}

function nameOf(job: AffectedJob): string | undefined {
  return job.call?.name ?? job.name ?? (isAnonymous(job) ? undefined : job.id);
}

const MAX_SAMPLES_NAMED = 3;
const MAX_SAMPLE_LENGTH = 40;

/** "A, B and C", or "A, B, C, …". A long one keeps its end, where paths and ids differ. */
function describeSamples({ jobs, jobCount }: Pick<Diagnosis, 'jobs' | 'jobCount'>): string {
  const samples = [...new Set(jobs.flatMap(({ sample }) => sample ?? []))].sort();
  const named = samples
    .slice(0, MAX_SAMPLES_NAMED)
    .map((sample) => (sample.length > MAX_SAMPLE_LENGTH ? `…${sample.slice(1 - MAX_SAMPLE_LENGTH)}` : sample));
  const isAll = samples.length === named.length && jobs.length >= jobCount && jobs.every(({ sample }) => sample);
  return isAll || named.length === 0 ? listOf(named) : `${named.join(', ')}, …`;
}

/** Who is affected: "test.hello", "2 shards of qc.count (A and B)", "12 jobs". Empty for pasted text that names no job. */
export function describeJobs({ jobs, jobCount }: Pick<Diagnosis, 'jobs' | 'jobCount'>): string {
  const names = [...new Set(jobs.map(nameOf))].filter((name) => name !== undefined);
  if (names.length === 0) return jobCount > 1 ? countOf(jobCount, 'job') : '';
  const samples = describeSamples({ jobs, jobCount });
  const which = samples && ` (${samples})`;
  const shard = jobs[0]?.call?.shard;
  if (jobCount <= 1) return `${names[0]}${shard === undefined ? '' : ` shard ${shard}`}${which}`;
  const areShards = jobs.every((job) => job.call?.shard !== undefined);
  if (names.length === 1 && (areShards || samples))
    return `${countOf(jobCount, areShards ? 'shard' : 'job')} of ${names[0]}${which}`;
  const steps = `${names.slice(0, 2).join(', ')}${names.length > 2 ? ', …' : ''}`;
  return `${countOf(jobCount, 'job')} (${steps}${samples && `; for ${samples}`})`;
}

/** Where a line of evidence stands: "stderr:14". */
export function placeOf({ source, line }: Evidence): string {
  return line ? `${source}:${line}` : source;
}

/** The kind as it is shown and searched for: "input", or "possibly input". */
export function kindTag({ kind, confidence }: Diagnosis): string {
  return confidence === 'possible' && kind !== 'unknown' ? `possibly ${kind}` : kind;
}

/** The first line of a diagnosis wherever it is shown. */
export function headline(diagnosis: Diagnosis): string {
  const who = describeJobs(diagnosis);
  const title = diagnosis.jobs[0]?.ignored ? `${diagnosis.title} (ignored by the workflow)` : diagnosis.title;
  return who ? `${who}: ${title}` : title;
}

export const RETRY_ADVICE: Record<Retry, string> = {
  yes: 'Running it again unchanged may well succeed.',
  'after-change': 'Running it again unchanged will probably fail.',
  no: 'Running it again will not help.',
  unknown: '',
};

export function formatGb(gb: number): string {
  return `${Number(gb.toFixed(gb < 10 ? 2 : 0))} GB`;
}

let collator: Intl.Collator | undefined;

/** Puts S2 before S10. Most samples first differ in a number, and the collator takes 10 ms to load. */
export function byNumber(a: string, b: string): number {
  const [partsOfA, partsOfB] = [a.split(/(\d+)/), b.split(/(\d+)/)];
  const at = partsOfA.findIndex((part, index) => part !== partsOfB[index]);
  const difference = at % 2 === 1 && Number(partsOfA[at]) - Number(partsOfB[at]);
  if (difference) return difference;
  collator ??= new Intl.Collator('en', { numeric: true });
  return collator.compare(a, b);
}
