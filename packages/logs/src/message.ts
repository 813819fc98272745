import { isUsuallyIgnored } from './error-traits.ts';
import { exitCodeIn, isSignalNotice, isWrapper } from './exit-notice.ts';
import { type Prefixed, readPrefix } from './prefix.ts';
import type { LogRecord, RecordType, Severity } from './record.ts';
import { anyOf, hasFailureWord, isComplaint, saysFailed, speaksOfFailure, withoutAdvice } from './vocabulary.ts';

const RETRY = anyOf(
  String.raw`\bre-?trying\b|\bwill (?:retry|try again)\b|\btrying (?:again|once more|(?:the )?(?:next|another|mirror))\b|\bbacking off\b|\bretry(?: attempt)? in \d`,
  String.raw`\b(?:retry|attempt|try):? #?\d+(?: of |/)\d+|^[=>* -]{0,8}(?:attempt|try) #?\d+ (?:(?:\w+ )?failed|ended with [1-9])|^retry:? #?\d|\(try: ?\d+\)`,
);
const LAST_TRY =
  /\b(?:not|without|no longer|stop(?:ped)?|after|before|try) (?:be )?re-?tr(?:ying|y|ied)\b|\bgiving up|\b(\d+)(?: of |\/)\1\b/i;
const RECOVERY =
  /\b(?:ignoring|(?<!not |n't )ignored|falling back|falls? back to|continuing|carrying on|going on with(?:out)?|proceeding (?:with|any)|non-?fatal|harmless|never mind|no matter$|not (?:fatal|critical|essential)|using (?:the )?(?:\w+ )?defaults?|(?:using|will use) (?:\S+ ){1,6}instead)|[,;] (?:skipping|running (?:on|without)|using (?:an?|the)|generating|\w+ (?:\w+ )?(?:will be |is )?(?:disabled|skipped))\b|\b(?:unavailable|not available|missing|read-only); [a-z]+ing (?:in|on|to|with)\b|\(optional\)|^(?:optional|skipping)\b|\b(?:attempt|retry|try) (?:#?\d+ )?(?:succeeded|worked)\b/i;

const COUNTED_THINGS =
  /\b(?:reads|records|pairs|sequences|variants|sites|alignments|lines|files|samples|tests|bases|entries|rows|cells|genes|fragments|loci|errors|failures|mismatches)\b/i;
const COUNT = /^[\d,]+ |[:=\t|] *[\d,.]+ ?%?(?: ?\([\d.]+ ?%?\))?[ |]*$|\b\d[\d,]* (?:\w+ )?\w+s (?:that )?failed\b/;

const CLEAN_UP = anyOf(
  String.raw`\bclean(?:ing up|ed up|up|-up| up|ing$)|\btidy(?:ing)?[ -]up\b|\b(?:remov|delet)(?:ing|ed) (?:\S+ )?(?:te?mp|scratch|intermediate|output|partial|incomplete|work)|\bshut(?:ting)? ?down\b|\btear(?:ing)? ?down`,
  String.raw`\b(?:copy|upload|sav|collect|archiv|sync)\w* (?:\S+ ){0,3}(?:logs?|diagnostics)\b|\b(?:sav|archiv)ing (?:the )?work(?:ing)? ?(?:folder|dir)|^removed (?:directory )?['‘]|\b(?:exit|err(?:or)?) (?:trap|handler)\b|\bepilog(?:ue)?\b|\bpost-?(?:job|task|run)\b|\bstag(?:e|ing)[ _-]?out\b`,
);
/** What programs print as they end, however they end. */
const EPILOGUE = anyOf(
  String.raw`\b(?:removing|deleting|stopping|closing|releasing|unmounting|exiting|aborting|terminating|cancell?ing|killing|delocali[sz]\w+|elapsed|exit)\b`,
  String.raw`\b(?:real|wall|cpu|run|total|end)[ -]?time\b|^(?:real|user|sys)\s+\d|^Timing stopped at:|^end(?:ed)?:|\bcomplete log\b|^Runtime\.totalMemory|\bpeak (?:RSS|memory)|\b(?:job|task) (?:\S+ )?(?:ended|finished) (?:at|on)\b`,
  // The rows of `ls -l`, `df` and `du -h`.
  String.raw`^[-dl](?:[r-][w-][xst-]){3}[.+]? +\d|^\S+ +(?:[\d.]+[KMGT]? +){3}\d+% /|^[\d.]+[KMGT]\t\S+$`,
);
const WORK = anyOf(
  String.raw`^[\s|*#=>.-]*(?!nothing|something|missing|warning|string|during|according|using)[a-z]{2,}ing\b(?![\w ]{0,20}:$|[=<>])`,
  String.raw`^[\s|*#=>.-]*(?:wrote|read(?! \W)|loaded|processed|created|generated|started|fetched|downloaded|checked|sorted|merged|indexed|(?!expected|failed|exceeded)(?:[a-z]+ed|found|step|epoch) \d+)\b`,
  String.raw`\b(?:done|finished|completed?|succeeded|success(?:ful(?:ly)?)?|saved|written|OK)\b[^?]{0,60}$|^(?![45]\d\d [A-Z])\d+(?:\s|$)|\d ?%(?![\dA-F]{2})|\b\d+/\d+\b|\.\.\. connected`,
);

const FROM_SHELL = /^(?:\S*(?:sh|script|\/\S+): line \d+|\S*sh: \d+): /;
const EXCEPTION =
  /^(?:Exception in thread "[^"]*" |Caused by: |Uncaught |Unhandled exception[.:] )?[\w.$]*(?:Error|Exception)(?:: |$| ?[[(])/;
const ENDS_PROGRAM =
  /\b(?:exiting|aborting|quitting|halted|giving up|cannot continue)\b|(?:^|- )Error (?:executing process|in rule)|^Exception in thread "main"|^panic: |^Fortran runtime error: /i;

/** Go's programs put what a command printed behind its code. */
const AFTER_EXIT_CODE = /\bexit status \d+: (\S+ \S+ .+)/;
const FORTRAN_STOP = /^ERROR STOP(?: \d+)?$/;
const GIVES_REASON_AND_ENDS = /^\S+ \S+ \S.{0,300}[,.;!] +(?:exiting|aborting|quitting)\W{0,5}$/i;
const THREE_NUMBERS = /(?:(?:^|\s)[-+(]?\d\S{0,30}(?=\s|$).{0,60}?){3}/;

function severityOf(text: string, { level, message, isFatal, program }: Prefixed): Severity {
  if (level === 'warning' || level === 'debug') return 'none';
  if (level === 'error') {
    if (!speaksOfFailure(text) && hasFailureWord(text)) return 'none';
    return isFatal || ENDS_PROGRAM.test(message) ? 'fatal' : 'error';
  }
  const isFromShell = FROM_SHELL.test(text);
  if (GIVES_REASON_AND_ENDS.test(message) && !WORK.test(message) && !level) return 'fatal';
  if (!isFromShell && (!hasFailureWord(text) || !speaksOfFailure(withoutAdvice(text)))) return 'none';
  if (level === 'info') return saysFailed(message) ? 'minor' : 'none';
  if (isUsuallyIgnored(text)) return 'minor';
  if (isFromShell) return 'error';
  if (ENDS_PROGRAM.test(message)) return 'fatal';
  return program || isComplaint(message) || EXCEPTION.test(message) ? 'error' : 'minor';
}

function isStatistic(text: string, { level, message }: Prefixed): boolean {
  if (level === 'error' || !COUNT.test(message) || !COUNTED_THINGS.test(message)) return false;
  return (
    !isComplaint(message.replace(/^(?:failed|invalid|malformed|missing|unknown) (?=\w+s\b)/i, '')) &&
    !/\b(?:but|expected|line \d)\b|(?:error|exception): /i.test(text)
  );
}

/** What a line that reports no failure shows the program to be doing. */
function activityOf(text: string, { level, message, isStamped }: Prefixed): RecordType {
  if (level === 'warning' || level === 'error') return 'message';
  if (CLEAN_UP.test(text)) return 'clean-up';
  if (EPILOGUE.test(text) || message === '') return 'epilogue';
  return level || isStamped || WORK.test(message) || THREE_NUMBERS.test(message.slice(0, 200)) ? 'progress' : 'message';
}

function classify(text: string, prefixed: Prefixed, exitCode: number | undefined): [RecordType, Severity] {
  const { level, message, isFatal } = prefixed;
  const isQuiet = level === 'warning' || level === 'debug';
  if (isSignalNotice(text) && !isQuiet) return ['signal', 'fatal'];
  if (RETRY.test(text) && !LAST_TRY.test(text)) return ['retry', 'none'];
  if (exitCode === 0) return ['progress', 'none'];
  const severity = severityOf(text, prefixed);
  if (!isFatal && level !== 'debug' && RECOVERY.test(text) && RECOVERY.test(withoutAdvice(text)))
    return ['recovery', 'none'];
  if (level === 'warning' && /\bwas skipped$/.test(message)) return ['recovery', 'none'];
  if (!isQuiet && exitCode !== undefined && saysFailed(AFTER_EXIT_CODE.exec(message)?.[1] ?? ''))
    return ['message', 'fatal'];
  if (!isQuiet && (exitCode !== undefined || isWrapper(message) || FORTRAN_STOP.test(text)))
    return ['wrapper', exitCode !== undefined || ENDS_PROGRAM.test(message) ? 'fatal' : 'error'];
  if (isStatistic(text, prefixed)) return ['statistic', 'none'];
  if (severity === 'none') return [activityOf(text, prefixed), severity];
  return [EXCEPTION.test(message) ? 'exception' : 'message', severity];
}

/** A line of no particular format. */
export function readMessage(text: string, at: number): LogRecord {
  const prefixed = readPrefix(text);
  const { level, message, program } = prefixed;
  const exitCode = level === 'debug' ? undefined : exitCodeIn(text);
  const [type, severity] = classify(text, prefixed, exitCode);
  const statements = type === 'statistic' ? [] : [at];
  return { type, severity, start: at, end: at + 1, statements, message, level, program, exitCode };
}
