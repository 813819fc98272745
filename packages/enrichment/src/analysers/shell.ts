import type { Analyser } from './analyser.ts';

const TRACED = /^\++ (?:\S*\/)?([\w.-]+)/;
const RUN_BY_PYTHON = /CalledProcessError: Command '\[?'?(?:[^\s']*\/)?([\w.-]+)[^|;&]*$/;
const WRITING = /\b(?:writing|saving|creating|exporting)\b(?!.*\b(?:from|for|of|with|using)\b)/i;
const EXIT_NOTICE = /^exit (?:code|status) \d+$/;

/** An exit code has a program's meaning only if that program printed it, or is the last thing that the log shows. */
function endedIn(program: string): Analyser {
  return ({ error }, { signals }) => {
    const last = signals.findLast(({ text }) => !EXIT_NOTICE.test(text))?.text ?? '';
    return error || (TRACED.exec(last) ?? RUN_BY_PYTHON.exec(last))?.[1] === program ? {} : undefined;
  };
}

export const shellAnalysers: Record<string, Analyser> = {
  endedInCurl: endedIn('curl'),
  endedInWget: endedIn('wget'),
  /** "Cannot open" does not say which way, but another line may. */
  announcedOutput({ path }, { signals }) {
    const announces = (text: string): boolean => {
      const words = text.replace(/\.+$/, '').split(/[\s'"`]+/);
      return WRITING.test(words.slice(0, Math.max(0, words.indexOf(String(path)))).join(' '));
    };
    return signals.some(({ text }) => text.includes(String(path)) && announces(text)) ? {} : undefined;
  },
  /** Only the script shows whether Bash failed to read a file or to write one. */
  redirectTarget: ({ path }, { details }) =>
    details.redirectTargets?.split('\n').includes(String(path)) ? {} : undefined,
};
