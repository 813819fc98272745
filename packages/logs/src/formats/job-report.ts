import { isError } from '../error-traits.ts';
import { exitCodeInRow } from '../exit-notice.ts';
import { readMessage } from '../message.ts';
import { endOf, type Format, quoted, range, textAt } from '../record.ts';

const HEAD =
  /^[#=* ]{0,40}(?:Resource usage|Job (?:resource usage|statistics|summary|epilog(?:ue)?))\b(?: on \d| summary|[#=*: ]*$)/i;
/** A figure or a name. A row with words or a state may hold the cause. */
const ROW = /^[A-Z][\w ()/-]{1,40}: +(?:\d|[a-z][\w./-]*$)|^[#=*-]+$/;

/** The exit code's row is the only one that may speak of a failure. */
function isRow(text: string, at: number): boolean {
  return ROW.test(text) && (exitCodeInRow(text) !== undefined || !isError(readMessage(text, at)));
}

/** What a site's epilogue adds to a job's output. Its figures are no work of the job's, and it may give the exit code. */
export const jobReport: Format = (lines, at) => {
  if (!HEAD.test(textAt(lines, at))) return undefined;
  const end = endOf(lines, at + 1, isRow);
  const stating = range(at, end).find((index) => exitCodeInRow(textAt(lines, index)) !== undefined);
  if (stating === undefined) return [quoted('epilogue', at, end)];
  const message = textAt(lines, stating);
  const exitCode = exitCodeInRow(message);
  // The job got past whatever it complained of.
  if (exitCode === 0) return [quoted('progress', at, end)];
  return [{ type: 'wrapper', severity: 'fatal', start: at, end, statements: [stating], message, exitCode }];
};
