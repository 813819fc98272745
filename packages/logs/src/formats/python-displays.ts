import { closingLine, type Format, quoted, textAt } from '../record.ts';

const MAX_LINES = 1000;

const BOX = /^╭─+ Traceback \(most recent call last\) /;

/** Rich, which Typer and many pipelines' tools use, shows the source around each frame in a box above the exception. */
export const richTraceback: Format = (lines, at) => {
  if (!BOX.test(textAt(lines, at))) return undefined;
  const bottom = closingLine(lines, at + 1, MAX_LINES, (text) => text.startsWith('╰'));
  return bottom ? [quoted('frames', at, bottom + 1)] : undefined;
};

const LAUNCHERS_REPORT =
  /^(?:Root Cause \(first observed failure\):|<NO_OTHER_FAILURES>|(?:time|host|rank) {6}: .+|error_file: <N\/A>|traceback : To enable traceback see: \S+)$/;

/** torchrun's report of its ranks has these lines whatever failed. */
export const torchrun: Format = (lines, at) =>
  LAUNCHERS_REPORT.test(textAt(lines, at)) ? [quoted('epilogue', at, at + 1)] : undefined;

const NOTEBOOK_HEADER = /^(\w+) +Traceback \(most recent call last\)$/;

/** IPython, and so papermill and nbconvert, names the exception both above and below the source that it shows. */
export const notebookTraceback: Format = (lines, at) => {
  const name = NOTEBOOK_HEADER.exec(textAt(lines, at))?.[1];
  if (!name) return undefined;
  const raised = closingLine(lines, at + 1, MAX_LINES, (text) => text === name || text.startsWith(`${name}:`));
  return raised ? [quoted('frames', at, raised)] : undefined;
};
