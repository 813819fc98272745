import { exitCodeIn, exitCodeInRow } from '../exit-notice.ts';
import { endOf, type Format, joined, range, textAt } from '../record.ts';

const HEAD = /^= +BAD TERMINATION OF ONE/;
const REST = /^=(?:=+$| +[A-Z])|^YOUR APPLICATION TERMINATED |^This typically refers to |^Please see the FAQ page /;
const STATES_END = /KILLED BY SIGNAL|EXIT (?:STRING|CODE)/;

/** MPICH and Intel MPI report the ranks that died, among them those that they killed once another had failed. */
export const badTermination: Format = (lines, at) => {
  if (!HEAD.test(textAt(lines, at))) return undefined;
  const end = endOf(lines, at + 1, (text) => REST.test(text));
  const statements = range(at, end).filter((index) => index === at || STATES_END.test(textAt(lines, index)));
  const message = joined(lines, statements);
  return [{ type: 'wrapper', severity: 'fatal', start: at, end, statements, message, exitCode: exitCodeIn(message) }];
};

const ABORTED =
  /^(?:MPI_ABORT was invoked on rank |Primary job +terminated normally|\w+ detected that one or more processes exited)/;
/** The ranks' own lines may come in between. */
const REST_OF_NOTICE =
  /^(?:with errorcode |NOTE: invoking MPI_ABORT|You may or may not see|exactly when Open MPI|a non-zero exit code\. |the job to be terminated\. |(?:Proc(?:ess name)?|Errorcode|Exit code): )/;

/** Open MPI explains at length that one rank has ended them all. */
export const mpiAbort: Format = (lines, at) => {
  const text = textAt(lines, at);
  if (!ABORTED.test(text)) return undefined;
  const end = endOf(lines, at + 1, (line) => REST_OF_NOTICE.test(line));
  const exitCode = exitCodeInRow(textAt(lines, end - 1));
  const statements = exitCode ? [at, end - 1] : [at];
  return [{ type: 'wrapper', severity: 'fatal', start: at, end, statements, message: text, exitCode }];
};
