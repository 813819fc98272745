import { exitCodeIn } from '../exit-notice.ts';
import { closingLine, endOf, type Format, joined, range, textAt } from '../record.ts';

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
const MAX_NOTICE_LINES = 12;

/** Open MPI explains between two rules of dashes that one rank has ended them all. */
export const mpiAbort: Format = (lines, at) => {
  const text = textAt(lines, at);
  if (!ABORTED.test(text)) return undefined;
  const end = closingLine(lines, at + 1, MAX_NOTICE_LINES, (line) => line.startsWith('-----')) ?? at + 1;
  const exitCode = exitCodeIn(textAt(lines, end - 1));
  const statements = exitCode ? [at, end - 1] : [at];
  return [{ type: 'wrapper', severity: 'fatal', start: at, end, statements, message: text, exitCode }];
};
