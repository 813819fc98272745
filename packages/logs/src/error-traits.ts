import { isImposed } from './exit-notice.ts';
import type { LogRecord } from './record.ts';
import { anyOf } from './vocabulary.ts';

/** What an error's wording shows about its part in a failure. */

const ON_A_PIPE = anyOf(
  String.raw`broken ?pipe|\bEPIPE\b|\bSIGPIPE\b|\bstdin\b|\bstandard input\b|["'‘]-["'’]|\b(?:from|of|open|file|read|to) -(?:$|[ :.])|/dev/fd/|^-: `,
  'Failure writing output to destination|Failed writing body|error closing standard output|EOF when reading a line',
  // A rank of a distributed program sees this when another has died.
  'gloo.{0,80}Connection (?:closed|reset) by peer|remote process exited|ncclRemoteError',
);
const MISSING =
  /no such file|not exist|(?:file|input) not found|FileNotFound|cannot (?:stat|access|open)|(?:fail(?:ed)?|unable) to open|could ?n.?t open/i;
const EMPTY = anyOf(
  String.raw`\bempty\b|truncated|premature|unexpected (?:end|EOF)|\bEOF\b(?! in multi)|(?:read|reading|parse) (?:\S+ ){0,2}headers?|unknown file type|not detected as`,
  String.raw`\bno (?:\w+ )?(?:reads|records|sequences|data|lines|input|columns)\b|IndexError|StopIteration|line 1 column 1\b|character offset 0\b|does not look like`,
);
/** The commands that a script runs around its real work. */
const UTILITY = /^(?:cat|cp|mv|ln|mkdir|touch|head|tail|wc|stat|grep|curl|wget|git|tee|mount|rsync)$/;
const READER = /^(?:z?cat|gzip|wc|head|tail|cut|awk|sed|grep|sort)$/;
const HEADING = /^(?:\S+ ){0,2}\S+:$|^The full error message was:$|^\(\w+\)$|^\W+$/;
const DISK_FULL = /No space left|quota exceeded/;
/** A carriage return for a command shows a fault in every line of the script. */
const NOT_FOUND = /(?<!\\r'): (?:command )?not found$/;
const SETS_UP =
  /: (?:module|ml|conda|mamba|micromamba|source|activate|spack|nvidia-smi|lscpu|hostname|free|git|tput): /;
const NEVER_RETRIED = /error: 4(?!08|29)\d\d\b/;
const ENDED_IN_BACKGROUND = /\d Terminated\s/;
export const NOT_FOUND_CODE = 127;

/** Scripts often let these fail: `rm -r tmp || true`. */
const TOLERATED = anyOf(
  String.raw`^(?:\S*/)?(?:rm|rmdir|ls|du|df|find|chmod|chown|chgrp|umount|kill|pkill|which|tput|stty|sudo|hostname|id|groups|whoami|locale|nvidia-smi|ps|free|lscpu|sync): `,
  // htslib says this of every file that it opens without an index.
  '^Could not retrieve index file for ',
  // R asks `timedatectl` for the time zone, and a container has no systemd.
  '^System has not been booted with systemd|^Failed to (?:connect to|create) bus',
  // Cromwell links the matches of each `glob()`, which may have none.
  String.raw`^ln: failed to access \W\S*\*|^NVIDIA-SMI has failed`,
  String.raw`^mkdir: .*File exists$|line \d+: (?:kill|ulimit|type|unalias|wait|\[\[?): |\.bashrc|/\.\w*(?:rc|profile): |\.bash_profile|/etc/profile|^cat: /(?:sys|proc)/|^(?:fatal: )?(?:not a git repository|No names found, cannot describe)`,
);

export const isUsuallyIgnored = (text: string): boolean => TOLERATED.test(text);
export const isWrapper = ({ type }: LogRecord): boolean => type === 'wrapper';
/** That a command exited with an error, with or without its code. */
export const saysExited = (record: LogRecord): boolean => isWrapper(record) && /non-?zero exit/.test(record.message);
export const isError = ({ severity }: LogRecord): boolean => severity !== 'none';
export const isSerious = ({ severity }: LogRecord): boolean => severity === 'error' || severity === 'fatal';
export const isHeading = (record: LogRecord): boolean => !isError(record) && HEADING.test(record.message);
export const isOfFullDisk = ({ message }: LogRecord): boolean => DISK_FULL.test(message);
export const isOfBrokenPipe = ({ message }: LogRecord): boolean => /broken ?pipe/i.test(message);
export const isOnPipe = ({ message }: LogRecord): boolean => ON_A_PIPE.test(message);
export const isOfMissingFile = ({ message }: LogRecord): boolean => MISSING.test(message);
export const isOfEmptyInput = ({ message }: LogRecord): boolean => EMPTY.test(message);

/** A program that fails leaves its output missing or cut short, and the next one complains of that. */
export const lacksData = (record: LogRecord): boolean => isOfMissingFile(record) || isOfEmptyInput(record);

function quotedIn({ message }: LogRecord): string | undefined {
  return /"[^"\s]+"/.exec(message)?.[0];
}

/** A library and its program often complain of one file in turn. */
export function quoteTheSame(a: LogRecord, b: LogRecord): boolean {
  const quoted = quotedIn(a);
  return quoted !== undefined && b.message.includes(quoted);
}

/** Whether `a` quotes a name that `b` does not hold. */
export function quotesAnother(a: LogRecord, b: LogRecord): boolean {
  return !b.message.includes(quotedIn(a)?.slice(1, -1) ?? '');
}

export const isOfTransfer = ({ message }: LogRecord): boolean =>
  /download|upload|fetch|transfer|retriev|clon(?:e|ing)\b/i.test(message);

/** As wget prints it, with no name of its own. */
export const isHttpRefusal = ({ level, message }: LogRecord): boolean =>
  level === 'error' && /\b[45]\d\d: [A-Z]/.test(message);

export const isOfReader = ({ program = '' }: LogRecord): boolean => READER.test(program);

export const isOfUnreadFile = (record: LogRecord): boolean =>
  isOfReader(record) && (isOfMissingFile(record) || record.message.endsWith(': Permission denied'));

/** Scripts get past these more often than not, unless the job's exit code is the one that they give. */
export function isIncidental({ program, message }: LogRecord, exitCode: number | undefined): boolean {
  if (isUsuallyIgnored(message)) return true;
  if (NOT_FOUND.test(message)) return exitCode !== undefined && exitCode !== NOT_FOUND_CODE;
  // Scripts end their own monitors.
  if (ENDED_IN_BACKGROUND.test(message)) return exitCode !== undefined && !isImposed(exitCode);
  if (program === 'tar') return /: Cannot stat: |^tar: Exiting with failure/.test(message);
  return UTILITY.test(program ?? '') && !message.includes(`(${exitCode})`) && !DISK_FULL.test(message);
}

/** `curl --retry` prints the errors that it gets past, and a job that it ended would have the code that they give. */
export const isOverruled = (record: LogRecord, exitCode: number | undefined): boolean =>
  exitCode !== undefined &&
  record.program === 'curl' &&
  !NEVER_RETRIED.test(record.message) &&
  isIncidental(record, exitCode);

/** Of a program that does the work, and not of one that sets up the environment or reports on it. */
export const isOfMissingProgram = ({ message }: LogRecord): boolean =>
  NOT_FOUND.test(message) && !SETS_UP.test(message) && !isUsuallyIgnored(message);

/** An error of the job's real work, in a job that ended with this code. */
export const isOwnErrorAt = (record: LogRecord, exitCode: number | undefined): boolean =>
  isSerious(record) && !isIncidental(record, exitCode);

/** The same, for a job that ended with the usual code of failure. */
export const isOwnError = (record: LogRecord): boolean => isOwnErrorAt(record, 1);
