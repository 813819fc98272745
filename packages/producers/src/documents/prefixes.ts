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
/** A script's own, that of `srun --label`, or that of `parallel --tag`. A level is a part of its line. */
const TAG = /^(?!\[?(?:err|warn|info|debug|fatal))(?:\[[\w.-]{1,40}\]:?| {0,4}\d{1,5}:(?= |$)|[\w./-]{1,100}\t)/i;
const RANK = /^ {0,4}\d{1,5}:(?: |$)/;
const MIN_TAGGED_LINES = 2;
const RELAYED_ERROR =
  /^(.{0,120}?\bINFO\b(?::[\w.]{1,60}:|\]? ?[-:|]? ))(?:Traceback \(most|Exception in thread|(?:Error|ERROR|Fatal|FATAL)\b|(?:error|fatal): |\[E::|\S+: line \d+: |[a-z][\w.+-]*(?: [a-z]+)?: (?:\(\d+\) |(?:error|fatal|cannot|can't|could not|failed|unable)\b))/;

/** A pattern for this text with any digits. */
const likeText = (text: string): string => text.replace(/[\\^$.*+?()[\]|]/g, '\\$&').replace(/\d/g, '\\d');

/** Whatever stands before a document's first line and before the others too, be it only indentation. */
function documentPrefix(sample: readonly string[]): RegExp | undefined {
  const [, before] = /^([^{"']{1,200}?)(?:\[?\{|\[$)/.exec(sample.find((line) => /\{|\[$/.test(line)) ?? '') ?? [];
  if (!before || sample.length < 2) return undefined;
  const prefix = new RegExp(`^${likeText(before)}`);
  return sample.every((line) => prefix.test(line)) ? prefix : undefined;
}

function isOnMost(prefix: RegExp, lines: readonly string[]): boolean {
  let misses = 0;
  return lines.length > 0 && lines.every((line) => prefix.test(line) || ++misses < lines.length / 4);
}

/** A tag that a script or a launcher repeats before each line. A program's own name is before no blank or indented one. */
function taggedPrefix(sample: readonly string[]): RegExp | undefined {
  const tag = TAG.exec(sample[sample.length >> 1] ?? '')?.[0];
  if (!tag || sample.filter((line) => line.startsWith(tag)).length < MIN_TAGGED_LINES) return undefined;
  const prefix = RANK.test(tag) ? RANK : new RegExp(`^${likeText(tag)}${tag.endsWith('\t') ? '' : '(?: |$)'}`);
  const isBare = (line: string): boolean => prefix.test(line) && /^(?:\s|$)/.test(line.replace(prefix, ''));
  return isOnMost(prefix, sample) && (!tag.startsWith('[') || sample.some(isBare)) ? prefix : undefined;
}

/** A logger that passes on a program's lines as news puts the same words before each, even before that program's errors. */
function relayPrefix(sample: readonly string[]): RegExp | undefined {
  const before = sample
    .map((line) => (line.includes('INFO') ? RELAYED_ERROR.exec(line)?.[1] : undefined))
    .find(Boolean);
  const prefix = before && new RegExp(`^${likeText(before.trimEnd())} ?`);
  return prefix && isOnMost(prefix, sample) ? prefix : undefined;
}

/** The prefixes that most of the first lines have, outermost first. */
export function prefixesOf(lines: readonly string[]): RegExp[] {
  const prefixes: RegExp[] = [];
  let texts = lines.slice(0, 200);
  while (prefixes.length < MAX_STACKED_PREFIXES) {
    const sample = texts.filter(isContent);
    const prefix =
      PREFIXES.find((each) => isOnMost(each, sample)) ??
      documentPrefix(sample) ??
      taggedPrefix(sample) ??
      relayPrefix(sample);
    if (!prefix) break;
    prefixes.push(prefix);
    texts = texts.map((text) => text.replace(prefix, ''));
  }
  return prefixes;
}

export function withoutPrefixes(line: string, prefixes: readonly RegExp[]): string {
  return prefixes.reduce((rest, prefix) => rest.replace(prefix, ''), line);
}
