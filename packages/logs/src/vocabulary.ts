/** The words by which a line reports a failure. Nothing else in the product has a list of its own. */

import { longPattern } from './long-pattern.ts';

export const anyOf = (...alternatives: string[]): RegExp => new RegExp(alternatives.join('|'), 'i');

/** The texts of the C library's `strerror` that do not already hold a word of failure. */
const STRERROR = `no such (?:file|device|process)|(?:is|not) a directory|file exists|no space left|read-only file ?system|broken pipe|file (?:name )?too l(?:arge|ong)|(?:device or resource|text file) busy|directory not empty|stale (?:NFS )?file handle|no route to host|is (?:unreachable|down)|connection reset|already in use|temporarily unavailable|illegal seek|no child processes|interrupted system call|not implemented|endpoint is not connected|not known`;

const FAILING = String.raw`\b(?:fatal|fail(?:s|ed|ure)?|panic(?:ked)?|abort(?:ed|ing)?|killed|denied|refused|rejected|crashed|forbidden|unauthori[sz]ed|unauthenticated|timed[ -]out|exceed(?:s|ed)|exhausted|throttled|expired|pre-?empted|cancell?ed by|segfault|cannot|can ?not|can['’]t|could ?n['’o]t|unable to|out[ _-]of[ _-](?:memory|range|bounds|order|disk|space))\b|(?:error|exception)\b`;

const FAULTY = String.raw`\b(?:invalid|illegal|malformed|corrupt(?:ed)?|truncated|premature(?:ly)?|unexpected(?:ly)?|unrecogni[sz]ed|unsupported|incompatible|inconsistent|insufficient|unsorted|undefined|unbound|unterminated|unmatched|unparse?able|unreadable|unavailable|mismatch(?:ed)?|incorrect|wrong|bad)\b`;

const LACKING = String.raw`\bnot (?:an? )?(?:valid|found|permitted|allowed|supported|sorted|enough|defined|recogni[sz]ed|indexed|present|set|readable|writ[ae]able|authori[sz]ed|in \w+ format)\b|\b(?:does|do|did) ?n['’o]t (?:\w+ to )?(?:exist|match|have|contain|look|appear|seem|start|support)\b|\b(?:is|are|was) (?:missing|required|empty|not)\b|\balready exists\b|\bmust (?:be|not|have|specify|provide|match|contain)\b|\b(?:less|bigger|greater|larger|longer|shorter) than\b|\bnon-unique\b|^not an? \w+ reference\b|\bshould be\b|\bonly works (?:for|with|on)\b|\bhas no\b|\btoo (?:low|high|many|few|long|large|big|small|short)\b|(?:^[*! ]{0,4}|[:;] )(?:unknown|missing|duplicate|expect(?:ed|ing)|empty) \S|(?:^|: )no (?!error|fail|warn|problem|change|more|need)[a-z]\w+ \S|\battempt to\b|division by zero|\bno such\b|\bno (?:\w+ ){0,3}(?:found|given|specified|provided)\b|\bdiffer(?:ent|s)? (?:\w+ )?(?:number|length|name|size)s?\b`;

const FAILURE = longPattern(anyOf(FAILING, FAULTY, LACKING, STRERROR));

/** Where these stand, a word of failure counts or measures something. */
const COUNTED = new RegExp(
  [
    String.raw`\b(?:0|no|zero|without) (?:\w+ )?(?:errors?|failures?|failed|corrupt|rejected|invalid|bad)\b`,
    String.raw`\b(?:errors?|failed|failures?|exception)["']? ?[:=] ?(?:0|null|none|nil|false|\[\]|""|-)(?![\w.-])`,
    String.raw`\berror[ _-](?:rates?|models?|correct\w+|profiles?|probabilit\w+|bars?|estimat\w+|threshold|handl\w+|free)\b`,
    String.raw`\b(?:standard|std\.?|mean|squared?|absolute|relative|training|test|validation|sequencing|max(?:imum|imal)?|residual|prediction|classification) error\b(?!:)`,
    String.raw`(?<=\d {1,4})error[ =:]{1,3}\d*\.\d+(?![.\w])|\d% failed\b`,
    String.raw`\bQC[ -]fail\w*|(?<=[a-z])-error\b|\bbad \w+: \d|--[\w-]+=\S+|\bon[ _-](?:error|failure)\b(?:: \w+)?`,
    // An option, or a part of a path or of a setting's name.
    String.raw`(?<=\s|^)--?[a-z][\w:+-]{0,60}(?:error|fail|fatal|abort|invalid|mismatch)[\w-]{0,40}`,
    String.raw`[/_.](?:errors?|failed|unsorted|truncated|corrupt|invalid|bad)(?=[./_]\w)|\b(?:errors?|failed)\.(?:log|txt|tsv|csv|json|f\w{1,4})\b`,
  ].join('|'),
  'gi',
);

export const withoutCounts = (text: string): string => text.replace(COUNTED, '');

/** Whether text has the words of a failure, whatever its level. */
export function speaksOfFailure(text: string): boolean {
  return FAILURE().test(text) && FAILURE().test(withoutCounts(text));
}

const FAILED = longPattern(anyOf(FAILING, STRERROR, 'does not exist|not found|invalid'));

/** More than `speaksOfFailure`: that something is wrong or missing is often only a remark. */
export function saysFailed(text: string): boolean {
  return FAILED().test(text);
}

/** A quick test that passes wherever `speaksOfFailure` does. */
export function hasFailureWord(text: string): boolean {
  return FAILURE().test(text);
}

const COMPLAINT = anyOf(
  String.raw`^\W{0,6}(?:fail(?:ed|ure)?\b|could ?n|can ?not|can['’]t|unable|invalid|illegal|unknown|unrecogni|unsupported|unexpected|malformed|missing|no such|not enough|out of memory|permission denied|exception|syntax error|parse error)`,
  `: (?:${STRERROR}|permission denied|operation not permitted|input/output error|connection (?:refused|timed out)|cannot allocate)`,
);

/** It is worded as an error is: it opens with the failure, or ends in the system's reason. */
export function isComplaint(message: string): boolean {
  return COMPLAINT.test(message);
}

const HEDGE = anyOf(
  String.raw`\b(?:such as|for example|e\.g\.|(?:possible|common|likely) (?:causes|reasons)|in case\b|to avoid|to prevent|perhaps|maybe)`,
  String.raw`\b(?:may|might|can|could) (?:be (?:caused|due|because)|have|happen|occur|indicate|cause)`,
  String.raw`(?:^|[.:;,(] ?)if \w|\bif (?:you|this|the|it)\b|\b(?:for|on|about|of) (?:[\w-]+ ){1,3}(?:errors|failures)\b`,
  String.raw`(?<=\w [^.:;(!]{1,200}[.:;(!] ?)(?<!you mean: ?)[^.:;(!]{1,100}\?\)?$`,
  String.raw`(?:^|\. )(?:hint|tip|solution|suggestion):|^(?:- )?(?:use|try) \W`,
);

/** The part of a line before it turns to guesses and advice, whose words are no report. */
export function withoutAdvice(text: string): string {
  return text.slice(0, HEDGE.exec(text)?.index);
}
