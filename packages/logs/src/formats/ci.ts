import {
  closingLine,
  endOf,
  type Format,
  joined,
  type Line,
  type LogRecord,
  quoted,
  range,
  textAt,
} from '../record.ts';

/** The marks of Travis CI, GitHub Actions, GitLab and Jenkins. */
const MARK = /^(?:travis_(?:time|fold):|##\[(?:group|endgroup|command)\]|section_(?:start|end):\d|\[Pipeline\] )/;
const STEP_BEGINS = /^(?:travis_time:start:|##\[group\]Run )/;
const CLEAN_UP = /^section_start:\d+:(?:after_script|upload_artifacts|archive_cache|cleanup)/;
const NOTICE = /^(?:The command "|##\[error\]Process completed )/;
const EXITED = /(?:" (?:failed and )?exited with|^##\[error\]Process completed with exit code) (\d+)(?: during .*)?\.$/;
const MAX_SCRIPT_LINES = 200;

export const mayEndStep = (text: string): boolean => NOTICE.test(text) && !text.endsWith(' 0.');

/** The notice quotes the step's command, which may have several lines. */
function endOfStep(lines: readonly Line[], at: number): LogRecord[] | undefined {
  const isOpen = (text: string, index: number): boolean =>
    index < at + MAX_SCRIPT_LINES && !EXITED.test(text) && !MARK.test(text) && !text.includes('" failed');
  const last = endOf(lines, at, isOpen);
  const code = EXITED.exec(textAt(lines, last))?.[1];
  if (!code) return undefined;
  if (code === '0') return [quoted('progress', at, last + 1)];
  const notice = quoted('wrapper', at, last + 1, joined(lines, range(at, last + 1)));
  return [{ ...notice, severity: 'fatal', statements: [at], exitCode: Number(code), boundary: 'failed' }];
}

/** What a CI system prints around each step of a job. */
export const ci: Format = (lines, at) => {
  const text = textAt(lines, at);
  if (NOTICE.test(text)) return endOfStep(lines, at);
  if (!MARK.test(text)) return undefined;
  if (!STEP_BEGINS.test(text)) return [quoted(CLEAN_UP.test(text) ? 'clean-up' : 'echo', at, at + 1)];
  // GitHub Actions lists the step's script and its environment in a group.
  const close = text.startsWith('#') && closingLine(lines, at, MAX_SCRIPT_LINES, (line) => line === '##[endgroup]');
  return [{ ...quoted('echo', at, close || at + 1), boundary: 'begins' }];
};
