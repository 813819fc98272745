import { parse, saysFailed } from '@causedby/logs';
import { redact } from '@causedby/schema';
import { isContent } from './clean-text.ts';

const TIME = String.raw`\d\d:\d\d:\d\d(?:[.,]\d{1,9})?`;
const DATE = String.raw`\d{4}-\d\d-\d\d`;
const ZONE = String.raw`(?:Z|[+-]\d\d:?\d\d)`;

/** What something other than the program itself puts before every line. */
const PREFIXES = [
  // GitHub Actions (`gh run view --log` adds job and step), GitLab, `kubectl logs --timestamps`, CRI log files
  String.raw`(?:[^\t]{1,200}\t[^\t]{1,200}\t)?${DATE}[T ]${TIME}${ZONE}?(?: (?:stdout|stderr) F| \d\d[OE]\+?)?`,
  // Jenkins and Buildkite. Slurm's own logs have a `T` and no zone.
  String.raw`\[${DATE}(?:T${TIME}${ZONE}| ${TIME}${ZONE}?)\]`,
  String.raw`\[${TIME}\]|${TIME}`,
  // syslog and `ts`
  String.raw`[A-Z][a-z]{2} [ \d]\d ${TIME}(?: (?![A-Z]{3,5} )[\w.-]{1,100} [\w./-]{1,100}\[\d+\]:)?`,
  // The stream of a container's log, as `aws logs tail` names it
  String.raw`[\w.-]{1,255}/[\w.-]{1,255}/[\da-f]{32}`,
  // Cloud Build, Docker Compose, `kubectl logs --prefix`, a quotation in Markdown or mail
  String.raw`Step #\d+(?: - "[^"]{1,100}")?:`,
  String.raw`[a-z][\w.-]{0,60}[_-]\d+ {1,40}\|`,
  String.raw`\[pod/[\w./-]{1,300}\]`,
  '>',
].map((prefix) => new RegExp(`^(?:${prefix})(?:[ \\t]|$)`));
const MAX_STACKED_PREFIXES = 3;
const MAX_LINES_SAMPLED = 200;

/** That of `srun --label`, which is no HTTP status. */
const RANK = /^ {0,4}(?![45]\d\d:)\d{1,5}:(?: |$)/;
/** A script's or Ant's own, or that of `parallel --tag`. */
const TAG = /^(?: {0,12}\[[\w.-]{1,40}\]:?(?= |$)|[\w./-]{1,100}\t)/;
const MIN_TAGGED_LINES = 2;
const RELAYED_ERROR =
  /^(.{0,120}?\bINFO\b(?::[\w.]{1,60}:|\]? ?[-:|]? ))(?:Traceback \(most|Exception in thread|(?:Error|ERROR|Fatal|FATAL)\b(?!\W*\d)|(?:error|fatal): |\[E::|\S+: line \d+: |[a-z][\w.+-]*(?: [a-z]+)?: (?:\(\d+\) |(?:error|fatal|cannot|can't|could not|failed|unable)\b))/;
const LIKE_A_SECRET = 'q7Zk2Xw9Lm4Rt8Vb';

type Finder = (sample: readonly string[]) => RegExp | undefined;

/** Matches this text with any digits, unless it reports a failure or is all that marks what follows as a secret. */
function prefixLike(text: string, end = ''): RegExp | undefined {
  const namesSecret = !redact(text + LIKE_A_SECRET).includes(LIKE_A_SECRET);
  if (namesSecret || saysFailed(text)) return undefined;
  return new RegExp(`^${text.replace(/[\\^$.*+?()[\]|]/g, '\\$&').replace(/\d/g, '\\d')}${end}`);
}

/** Some secrets are known only by the program's name earlier in their line. */
const uncoversSecret = (prefix: RegExp, line: string): boolean =>
  !redact(line).endsWith(redact(line.replace(prefix, '')));

function isOnMost(prefix: RegExp, lines: readonly string[]): boolean {
  let misses = 0;
  return lines.length > 0 && lines.every((line) => prefix.test(line) || ++misses < lines.length / 4);
}

const knownPrefix: Finder = (sample) => PREFIXES.find((each) => isOnMost(each, sample));

/** Whatever stands before a document's first line and before the others too, be it only indentation. */
const documentPrefix: Finder = (sample) => {
  const opening = sample.find((line) => /\{|\[$/.test(line)) ?? '';
  const before = /^([^{"']{1,200}?)(?:\[?(?<!\$)\{|\[$)/.exec(opening)?.[1];
  const prefix = before && sample.length > 1 ? prefixLike(before) : undefined;
  return prefix && sample.every((line) => prefix.test(line)) ? prefix : undefined;
};

/** A list's numbers look like ranks, but none comes twice. */
const rankPrefix: Finder = (sample) => (repeatedIn(sample, RANK) && isOnMost(RANK, sample) ? RANK : undefined);

/** A level is a part of its line, and a program's own `[name]` stands before no blank or indented one. */
const tagPrefix: Finder = (sample) => {
  const tag = repeatedIn(sample, TAG);
  if (!tag || parse([{ text: `${tag.trim()} text` }])[0]?.level) return undefined;
  const isBracketed = tag.includes('[');
  const prefix = prefixLike(tag, isBracketed ? '(?: |$)' : '');
  if (!prefix || !isOnMost(prefix, sample) || sample.some((line) => uncoversSecret(prefix, line))) return undefined;
  return !isBracketed || sample.some((line) => /^(?:\s|$)/.test(line.replace(prefix, '')) && prefix.test(line))
    ? prefix
    : undefined;
};

/** What the middle line starts with, if another does too. */
function repeatedIn(sample: readonly string[], start: RegExp): string | undefined {
  const text = start.exec(sample[sample.length >> 1] ?? '')?.[0];
  return text && sample.filter((line) => line.startsWith(text)).length >= MIN_TAGGED_LINES ? text : undefined;
}

/** A logger that passes on a program's lines as news puts the same words before each, even before that program's errors. */
const relayPrefix: Finder = (sample) => {
  const before = sample.map((line) => line.includes('INFO') && RELAYED_ERROR.exec(line)?.[1]).find(Boolean);
  const prefix = before ? prefixLike(before.trimEnd(), ' ?') : undefined;
  return prefix && isOnMost(prefix, sample) ? prefix : undefined;
};

const OF_A_LOG = [knownPrefix, rankPrefix, tagPrefix, relayPrefix];
const OF_AN_INPUT = [knownPrefix, documentPrefix, rankPrefix, tagPrefix, relayPrefix];

/** The prefixes that most of the first lines have, outermost first. */
function prefixesBy(finders: readonly Finder[], lines: readonly string[]): RegExp[] {
  const prefixes: RegExp[] = [];
  let texts = lines.slice(0, MAX_LINES_SAMPLED);
  while (prefixes.length < MAX_STACKED_PREFIXES) {
    const sample = texts.filter(isContent);
    const prefix = finders.reduce<RegExp | undefined>((found, find) => found ?? find(sample), undefined);
    if (!prefix) break;
    prefixes.push(prefix);
    texts = texts.map((text) => text.replace(prefix, ''));
  }
  return prefixes;
}

export const prefixesOfLog = (lines: readonly string[]): RegExp[] => prefixesBy(OF_A_LOG, lines);

/** For text that may be documents. */
export const prefixesOf = (lines: readonly string[]): RegExp[] => prefixesBy(OF_AN_INPUT, lines);

export function withoutPrefixes(line: string, prefixes: readonly RegExp[]): string {
  return prefixes.reduce((rest, prefix) => rest.replace(prefix, ''), line);
}
