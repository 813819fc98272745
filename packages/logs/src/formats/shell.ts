import { endOf, type Format, type Line, quoted, textAt } from '../record.ts';

/** `set -x`, and the other members of a pipe that Bash lists below the one that was killed. */
const ECHO = /^\++ (?=\S)|^\d+ (?:Done|Exit \d+|Done\(\d+\)) {2,}/;
/** The time, file and line that a script's `PS4` adds. */
const PLACE = /^(?:[[(]?(?:\d\d:\d\d:\d\d|[\w./-]+:\d+)[\])]?:? ){1,2}/;
/** What programs print of their own command line, and the source that an interpreter shows. */
const COMMAND_LINE =
  /^(?:\[main\] CMD|Command line(?: parameters| arguments)?|Running|Executing|CMD): +\S+ .*\s-{1,2}\w|^Picked up _?JAVA_\w+: /;
/** A build tool prints each command, and its options have words such as `-Wl,--no-undefined`. */
const LONG_COMMAND = /^(?:\[ ?\d+\/\d+\] )?[\w./+-]+(?: [\w./+-]+)?(?: +-\S+(?: [^\s-]\S*){0,3}){5}/;
const SOURCE = /^(?:raise [\w.]+(?:\(.*| from \w+)?|except(?: [\w.(), ]+)?:|throw (?:new \w+\(.*|\w+;)|echo ["'].*)$/;

const SHELL_COMMAND = /^(?:(?:export|set|test|cd|source|mkdir|echo|ulimit|trap|module|if|for) |[A-Za-z_]\w*=)/;

/** As a log's last line, it states the outcome. */
const EXITS = /^\++ (?:\S+ ){0,3}exit (\d{1,3})$/;

const REMINDER = /^# (?:TODO|FIXME|NOTE|NB)\b/;
const MAX_COMMENT_LINES = 8;

/** `set -v` prints comments too. The JVM's crash report also begins with `#`, but has no commands around it. */
function isComment(lines: readonly Line[], at: number): boolean {
  if (!textAt(lines, at).startsWith('# ')) return false;
  const beyond = (step: number): string => {
    let near = at + step;
    while (Math.abs(near - at) < MAX_COMMENT_LINES && textAt(lines, near).startsWith('# ')) near += step;
    return textAt(lines, near);
  };
  return REMINDER.test(textAt(lines, at)) || [-1, 1].some((step) => SHELL_COMMAND.test(beyond(step)));
}

export const shellEcho: Format = (lines, at) => {
  const text = textAt(lines, at);
  if (isComment(lines, at)) return [quoted('echo', at, at + 1, '')];
  const exitCode = at === lines.length - 1 && text.startsWith('+') ? Number(EXITS.exec(text)?.[1]) : 0;
  if (exitCode) return [{ ...quoted('wrapper', at, at + 1, text), severity: 'fatal', statements: [at], exitCode }];
  if (ECHO.test(text))
    return [quoted('echo', at, at + 1, text.startsWith('+') ? text.replace(ECHO, '').replace(PLACE, '') : '')];
  return COMMAND_LINE.test(text) || (LONG_COMMAND.test(text) && !text.includes(': ')) || SOURCE.test(text)
    ? [quoted('echo', at, at + 1)]
    : undefined;
};

/** What `time -v` prints, but for the exit status on its last line. */
export const resourceUsage: Format = (lines, at) => {
  if (!textAt(lines, at).startsWith('Command being timed: ')) return undefined;
  return [
    quoted(
      'epilogue',
      at,
      endOf(lines, at + 1, (text) => /^(?!Exit status)[A-Z].*: [\d.:?%]+$/.test(text)),
    ),
  ];
};
