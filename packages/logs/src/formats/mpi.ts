import { exitCodeIn } from '../exit-notice.ts';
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
