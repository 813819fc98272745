import { readMessage } from '../message.ts';
import { closingLine, endOf, endOfBlock, type Format, type LogRecord, quoted, range, textAt } from '../record.ts';

const FAILED_PROCESS = /Error executing process > '([^\s']+)/;
const SCRIPT = /^Command executed(?: \[.*\])?:$/;
const EXIT_STATUS = /Command exit status:\s*(\d+)?$/;
const SECTION = /^(?:Command (?:output|error|wrapper)|Caused by|Work dir|Container|The full error message was):$/;
/** Its table of processes is drawn once more after a failure. */
const TABLE_ROW = /^\[- +\] |^\[[\da-f]{2}\/[\da-f]{6}\] .* \d+ of \d+\b.*\bfailed: \d/;
const TIP = /^Tip: (?:view the complete|you can (?:replicate|try)|when you have fixed) /;
/** It ends every message with which it stops, and not all of those have a level. */
const LAST_WORDS = /^-- Check (?:script '.+' at line: \d+|'\S+' file for details)/;
const MAX_SCRIPT_LINES = 2000;

const heading = (at: number, text: string): LogRecord => ({ ...quoted('message', at, at + 1, text), statements: [at] });

/** Nextflow's report of a failed task: its script, its exit status, and the ends of its output. */
export const nextflow: Format = (lines, at) => {
  const text = textAt(lines, at);
  const step = FAILED_PROCESS.exec(text)?.[1];
  if (step) return [{ ...readMessage(text, at), step }];
  if (TABLE_ROW.test(text) || TIP.test(text)) return [quoted('epilogue', at, at + 1)];
  if (LAST_WORDS.test(text)) return [{ ...heading(at, text), type: 'wrapper', severity: 'fatal' }];
  if (SECTION.test(text)) return [heading(at, text)];
  if (SCRIPT.test(text)) {
    const end = closingLine(lines, at + 1, MAX_SCRIPT_LINES, (line) => EXIT_STATUS.test(line));
    return [quoted('echo', at, end ?? endOfBlock(lines, at))];
  }
  const status = EXIT_STATUS.exec(text);
  const code = status && (status[1] ?? /^\d+$/.exec(textAt(lines, at + 1))?.[0]);
  if (!code) return undefined;
  const end = status[1] ? at + 1 : at + 2;
  const record = {
    ...quoted('message', at, end, `exit status ${code}`),
    statements: range(at, end),
    exitCode: Number(code),
  };
  return [record.exitCode === 0 ? record : { ...record, type: 'wrapper', severity: 'fatal' }];
};

const RULE = /^(?:(?:local)?(?:rule|checkpoint) \w+|Error in (?:rule|group) \S+):$/;
const FIELD = /^(?:input|output|log|jobid|benchmark|reason|wildcards|threads|resources|priority|conda-env|shell):/;

/** Snakemake describes each job as it starts it and when it fails, and quotes its command. */
export const snakemake: Format = (lines, at) => {
  const text = textAt(lines, at);
  if (!RULE.test(text)) return undefined;
  const end = Math.max(
    endOfBlock(lines, at),
    endOf(lines, at + 1, (line) => FIELD.test(line)),
  );
  if (!text.startsWith('Error')) return [quoted('progress', at, end)];
  const statements = range(at, end).filter(
    (index) => index === at || /^(?:message: |\(.*non-zero exit code)/.test(textAt(lines, index)),
  );
  return [{ ...readMessage(text, at), end, statements }];
};
