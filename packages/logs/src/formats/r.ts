import { exitCodeIn, isWrapper } from '../exit-notice.ts';
import { endOf, endOfBlock, type Format, indentAt, joined, type Line, quoted, range, textAt } from '../record.ts';

const ERROR = /^Error(?: in .+? :(?: |$)| in `.+`(?: at \S+)?:$|:$| ?: )/;
/** A loop that counts its files ends no line. */
const COUNTED = /^(?:\d+ )+(?=Error)/;
const DETAIL = /^(?:[!ℹ✖×•xi*] |Caused by error\b)/;
const WARNINGS = /^(?:In addition: |During startup - )?Warning messages?:$/;
const NUMBERED = /^\d+: /;
const CALLS = /^(?:Calls: |Backtrace:$|Traceback:$|▆$|\d+\. )/;
/** Its arguments would crowd out the reason. */
const LONG_CALL = /^(Error in [^(]{1,60}\((?:(?! : ).){40})(?:(?! : ).){5,200} : /;
/** S4 puts this before the reason, once for each generic that it passed. */
const DISPATCH = /error in evaluating the argument '[^']+' in selecting a method for function '[^']+': /g;
/** Warnings from loading packages wait until the first error. */
const ROUTINE = /was built under R version|replacing previous import/;
const HALTED = 'Execution halted';

/** Each warning is a line, with what is indented or hangs below it. */
function endOfWarnings(lines: readonly Line[], head: number): number {
  const belongs = (text: string, at: number): boolean =>
    text !== HALTED &&
    (at === head + 1 ||
      NUMBERED.test(text) ||
      indentAt(lines, at) > indentAt(lines, head) ||
      textAt(lines, at - 1).endsWith(' :'));
  return endOf(lines, head + 1, belongs);
}

/** The reason is often on the line below the error, or in the warning that trails it. */
export const rError: Format = (lines, at) => {
  const head = textAt(lines, at).replace(COUNTED, '');
  if (!ERROR.test(head)) return undefined;
  const isDetail = (text: string, index: number): boolean =>
    !CALLS.test(text) &&
    text !== HALTED &&
    (DETAIL.test(text) || indentAt(lines, index) > indentAt(lines, at) || (index === at + 1 && head.endsWith(':')));
  const detailEnd = endOf(lines, at + 1, isDetail);
  const callsEnd = endOf(
    lines,
    detailEnd,
    (text, index) => CALLS.test(text) || indentAt(lines, index) > indentAt(lines, at),
  );
  const hasWarnings = textAt(lines, callsEnd).startsWith('In addition: Warning');
  const end = hasWarnings ? endOfWarnings(lines, callsEnd) : callsEnd;
  const isHalted = textAt(lines, end) === HALTED;
  // Many other programs begin with "Error:" too.
  if (!isHalted && !hasWarnings && !head.startsWith('Error in ')) return undefined;
  const warnings = hasWarnings ? range(callsEnd + 1, end) : [];
  const statements = [...range(at, detailEnd), ...warnings.filter((index) => !ROUTINE.test(textAt(lines, index)))];
  const message = joined(lines, statements)
    .replace(COUNTED, '')
    .replace(/^Error ?: (?:! )?/, '')
    .replace(DISPATCH, '')
    .replace(LONG_CALL, '$1…) : ');
  // A script that runs another program passes on only its exit code.
  const exitCode = statements.length === 1 ? exitCodeIn(message) : undefined;
  return [
    {
      type: exitCode || (statements.length === 1 && isWrapper(message)) ? 'wrapper' : 'exception',
      exitCode,
      severity: isHalted ? 'fatal' : 'error',
      start: at,
      end,
      statements,
      message,
      program: 'R',
    },
  ];
};

export const rWarning: Format = (lines, at) => {
  const head = textAt(lines, at);
  const isImmediate = /^Warning in .+ :$/.test(head);
  if (!isImmediate && !WARNINGS.test(head)) return undefined;
  const end = isImmediate ? endOfBlock(lines, at) : endOfWarnings(lines, at);
  return [
    { ...quoted('message', at, end, joined(lines, range(at, end))), statements: range(at, end), level: 'warning' },
  ];
};
