import { longPattern } from './long-pattern.ts';
import { anyOf, withoutCounts } from './vocabulary.ts';

const EXIT_CODE = longPattern(
  /(?:exit[ _-]?(?:code|status|value)|abnormally, err code|return[ _]?(?:code|value)|(?:returned|gave) (?:the )?status|\bcommand (?:\S+ ){0,4}returned|(?:^(?:\S+ ){1,2}|: (?:step|stage|task|job|process|script) |\bline \d+: .{1,300}[`'"] )returned(?= [1-9]\d{0,2}$)|\((?:exit|status)(?= \d{1,3}\)$)|exited abnormally(?= \()|\bFAIL(?:ED)?(?= ?\([1-9]\d{0,2}\)(?:$| \w))|(?:exited|exiting|terminated|failed|quit|ended|died) with(?: error| exit)?(?: code| status| value)?|exit status of .{0,70} was|\brc(?==)|non-?zero (?:status|code)|died with ret|\*\*\* \[.{0,200}\] Error)(?: of| was| is)?[\s:=("'[]{1,4}(-?\d{1,10})\b(?![.,]\d)/i,
);
const NOT_AN_OUTCOME =
  /\b(?:if|when|expected|means|ignoring|ignored)\b.{0,30}(?:exit|return)|\b(?:pass(?:ed)?|samples|tests|reads|files)\b.{0,60}\bFAIL(?:ED)? ?\(/i;

/** The code in a line that says how a program ended. */
export function exitCodeIn(text: string): number | undefined {
  const code = EXIT_CODE().exec(text)?.[1];
  return code === undefined || NOT_AN_OUTCOME.test(text) ? undefined : Number(code);
}

/** The same in a launcher's table, whose values are lined up. */
export const exitCodeInRow = (text: string): number | undefined => exitCodeIn(text.replace(/\s+/g, ' '));

const STEP =
  '(?:job|task|step|stage|rule|process|workflow|pipeline|command|script|run|build|execution|download|analysis|pipestance)';

const WRAPPER = longPattern(
  anyOf(
    String.raw`CalledProcessError|non-zero exit|terminated for an unknown reason|\bgiving up\b|\bgave up\b|after \d+ (?:attempts|tries|retries)\.?$|^all (?:\d+ )?(?:attempts|retries) `,
    String.raw`^\W{0,20}(?:exiting|aborting|aborted|quitting|terminating|execution halted|compilation terminated|fatal error, exiting)\W*(?:\(core dumped\))?$`,
    String.raw`\d Aborted\b|^terminate called after throwing an instance of '(?:int|char const\*)'|--compilation aborted at |aborted due to compilation errors|^compilation failed in require`,
    String.raw`^\W{0,20}(?:the )?(?:[\w-]+ ){0,3}${STEP}s? (?:\S+ )?(?:has |have )?failed(?: (?:at|on|in) (?:line|step) \S+)?(?:\W{0,20}$|\. (?:Use|See|Please|Check|Error log)\b)`,
    String.raw`^\W{0,20}(?:[^\s:]+ )?failed\W{0,20}$|^(?:\S+ ){0,2}(?:failed|error|failure) (?:at|on|near) line \d+\W{0,20}$|command failed(?:\W{0,20}$|: *\\n)|^FAILED: \S+$|\bbuild stopped: |^[A-Z][a-z ]{1,30} Errors: \d+$|^summary: \d+ \w+, [1-9]\d* failed|\bbad exit status\b|returned \d+ exit status`,
    // These point to another log, or name the command that failed.
    String.raw`\b(?:error occurs\b.{0,80}|crashed\W+)please (?:refer to|see|view|check) \S|^check std(?:out|err) in \S|\b(?:status=|transitioned to state )Failed$|ChildFailedError:?$|BAD TERMINATION OF ONE|\btasks? [\d,-]+: (?:Killed|Terminated)$|\bJob step aborted: Waiting|\*\*\* STEP \S+ ON \S+ CANCELLED AT \S+ \*\*\*|^Error executing: \S|^Failed to (?:run|execute) the [\w-]+(?: [\w-]+)?[!.](?:$| Command: )|^Died in forked process \d+$|^Description of arguments failed!$|\binvestigate (?:the )?errors? above`,
    String.raw`^Error in job \S+ while creating output|: Error executing process > |(?:^|- )Error (?:executing process|in rule)\b|^Exiting because a job execution failed|\b(?:see|check) (?:(?:the )?(?:\w+ )?above|previous|the log)|^something went wrong\W{0,3}(?:$|last|see)|\bwait status \d|non-?zero status|exiting with failure status|error is not recoverable|\bChild returned status\b|^Died: \S+ terminated: |\bfailed\W{1,3}(?:the )?last \d+ lines|^Encountered internal (?:\w+ ){1,2}exception \(#\d+\)$|\b(?:status|rc|ret|exit_?code|return_?code) == 0L? is not TRUE`,
  ),
);

const EMPTY_WORD = new RegExp(
  `^(?:${STEP}s?|err(?:ors?)?|fail\\w*|fatal|abort\\w*|exit\\w*|status|code|bad|complete\\w*|finish\\w*|success\\w*|occurred|encountered|process\\w*|program|execut\\w+|running|unrecoverable|abnormal\\w*|terminat\\w+|result\\w*|warning|stopp\\w+|an?|the|this|did|not|has|was|with|from|during|while|in|of|or|and|due|to|\\d+)$`,
  'i',
);

const FAILS = /error|fail|abort|bad exit|not /i;

/** Such as "step did not complete (status 1), aborting": but for one name, it has only the words of any failure. */
function saysNothing(message: string): boolean {
  if (message.length >= 120 || message.endsWith(':') || !FAILS.test(message)) return false;
  const words = message.match(/[\w./'"-]*\w/g) ?? [];
  const own = words.filter((word) => !EMPTY_WORD.test(word));
  return (
    own.length <= 1 &&
    words.length - own.length >= 2 + own.length &&
    FAILS.test(withoutCounts(message)) &&
    !/[./'"]|^[A-Z]\w+[A-Z]/.test(own[0] ?? '')
  );
}

/** The line says that something failed, and leaves the reason to others. */
export function isWrapper(message: string): boolean {
  return WRAPPER().test(message) || saysNothing(message);
}

/** What Bash and dash print for each signal that ends a process, apart from an abort, which a program asks for. It may end an unfinished line of progress. */
const SIGNAL_NOTICE =
  /(?:^(?:[\w./-]+: )?|(?:^|[\s:])\d+ )(?:Killed|Terminated|Segmentation fault|Bus error|Illegal instruction|Floating point exception|File size limit exceeded|CPU time limit exceeded|Hangup|Quit|User defined signal [12]|Alarm clock|Bad system call|Trace\/breakpoint trap)(?:$|\s\s| \(core|(?<=exceeded|exception)|(?<=\d \w+) )|(?:\.\.\.|: [-\\|/] |[\d%])(?:Killed|Terminated|Segmentation fault|Illegal instruction|Bus error)(?: \(core dumped\))?$|\] Signal: (?!Abort)[A-Z][a-z ]+ \(\d+\)$|^(?:Program received signal|Signal received:) SIG(?!ABRT)|^(?:Command )?terminated by signal \d|\w died with signal (?!6\b|13\b)\d|^timeout: sending signal /;

export function isSignalNotice(text: string): boolean {
  return SIGNAL_NOTICE.test(text);
}

/** As a launcher in Python, such as GATK's, passes it on. */
const KILLED = [-9, 256 - 9];

/** The code of a program that a signal or `timeout` stopped. An abort and a broken pipe follow from some error. */
export function isImposed(exitCode: number): boolean {
  return (
    exitCode === 124 ||
    (exitCode > 128 && exitCode < 160 && exitCode !== 134 && exitCode !== 141) ||
    KILLED.includes(exitCode)
  );
}
