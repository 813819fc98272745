import type { Level } from './record.ts';

/** A line, apart from what its logger put before it. */
export interface Prefixed {
  message: string;
  level?: Level;
  isFatal: boolean;
  /** It has a time or a tag, so it is a new record and never the rest of the one above. */
  isStamped: boolean;
  program?: string;
}

const MAX_PREFIX_LENGTH = 160;

const DAY = String.raw`(?:\d{2,4}[-/]\d\d[-/]\d{2,4}|(?:[A-Z][a-z]{2},? {1,2}){1,2}\d{1,2},?(?: \d{4})?|[A-Z][a-z]{2}-\d\d|\d\d-[A-Z][a-z]{2}-\d{4})`;
const TIME = String.raw`(?:${DAY}[T _-]{1,2})?\d{1,2}:\d\d:\d\d(?:[.,:]\d{1,9})?Z?(?: ?(?:[AP]M|[A-Z]{2,3}T|UTC|[+-]\d\d:?\d\d)\b)*(?: \d{4}\b)?`;
const STAMP = new RegExp(String.raw`^(?:\[ ?${TIME} ?\]|-{0,2}${TIME}-{0,2})[\s:|.-]*`);
const TAG = /^\[([^\]]{1,60})\]:? */;

/** htslib and its relatives, then glog and TensorFlow, then apt, then PyTorch. */
const LETTER_LEVEL =
  /^(?:\[([EWMIDT])::[\w.:]+\]|([EWIF])(?:\d{4} [\d:.]+ +\d+| ) ?\S+:\d+\]|([EW]):|(?:\[rank\d+\]:)?\[([EWI])(?:\d{3,4} [\d:.]+)? \S+:\d+\]) */;
const WORD_LEVEL =
  /(?<![\w/=.-])(?:JOB_MESSAGE_)?(FATAL(?: ERROR)?|CRITICAL|SEVERE|ERROR|ERRO?|WARN(?:ING)?|INFO|NOTICE|NOTE|DEBUG|TRACE|BASIC|DETAILED)(?![\w/=]|\.\w)|\b(?:level|severity|levelname)["']? ?[:=] ?["']?(\w+)|[[(<] ?([Ee]rror|[Ww]arn(?:ing)?|[Ii]nfo|[Dd]ebug|[Ff]atal|[Cc]ritical) ?[\])>]|(?<![\w-]|\bon )([Ff]atal(?: [Ee]rror)?|[Ee]rror|err(?=: )|[Ww]arn(?:ing)?|\w+Warning|[Nn]ote|[Ii]nfo)(?:(?: ?\([\w .]{1,20}\))? ?[:!]|(?= at \S+:\d))|^(?:\[[^\]]{1,60}\] |npm |\W{0,8})([Ee]rror|[Ff]atal|[Ww]arning|critical)\b(?![ _-](?:rate|model|correct|handl|profile))/;

/** A dash before a letter begins an option. */
const AFTER_LEVEL = /^(?:[\s\]):|~,*!]|(?<!\s-?)-|-(?!-?[A-Za-z]))+/;

/** Loguru's module, function and line. */
const CALLER = /^[\w.]+:[\w<>]+:\d+ - /;

const LEVELS: readonly (readonly [RegExp, Level])[] = [
  [/^(?:[ef]$|err|fatal|crit|severe)/i, 'error'],
  [/^w$|warn|^note/i, 'warning'],
  [/^(?:[mi]$|info|notice|basic)/i, 'info'],
  [/^(?:[dt]$|debug|trace|detailed)/i, 'debug'],
];

/** Before a level stand times, tags and names. A sentence does not. */
const ENDS_IN_WORD = /(?:^|\s)['"]?[A-Za-z]+ $/;
const SENTENCE = /\b[a-z]+ [a-z]+ [a-z]+\b/;
const PROGRAM = /^(?:\S{0,200}\/)?([A-Za-z][\w.+-]{0,40})(?: [a-z][\w-]{1,24})?(?:\[\d+\])?: /;
const TOOL_TAG = /^\[(?!error|warn|info|debug|fatal|main\]|cause\])([a-z][a-z\d]{2,20})\] /;
const NOT_A_PROGRAM =
  /\.(?:sh|run)$|^script$|^(?:parse|syntax|runtime|code|errno|syscall|address|port|path)$|^(?:error|fatal|warn|info|note|debug|caused|reason|message|status|details?|exit|failed|usage|stderr|stdout)/i;

/** Nextflow logs why a task or a run failed at this level only. */
const NEXTFLOW_FAILURE = /DEBUG (?:nextflow\.(?:Session|processor|cloud|cli)|n\.[cp]\w*\.)/;

/** Some programs call the reason why they stop a warning. */
const ENDS_IN_EXIT = /[.,;!)] +(?:exiting|aborting|quitting)\W{0,5}$/i;

function levelNamed(name: string): Level | undefined {
  return LEVELS.find(([pattern]) => pattern.test(name))?.[1];
}

function programIn(text: string): string | undefined {
  const name = text.includes(': ') ? PROGRAM.exec(text)?.[1] : undefined;
  // A capital begins a sentence, unless the name is a file's or has more of them.
  return name && !NOT_A_PROGRAM.test(name) && !/^[A-Z][a-z]+$/.test(name) ? name : undefined;
}

function levelIn(text: string): { level: Level; name: string; message: string } | undefined {
  const byLetter = LETTER_LEVEL.exec(text);
  const found = byLetter ?? WORD_LEVEL.exec(text.slice(0, MAX_PREFIX_LENGTH));
  const name = found?.slice(1).find(Boolean);
  const level = name && levelNamed(name);
  if (!found || !name || !level) return undefined;
  const before = text.slice(0, found.index);
  if (level !== 'error' && SENTENCE.test(before)) return undefined;
  if ((level === 'info' || level === 'debug') && ENDS_IN_WORD.test(before)) return undefined;
  const after = text.slice(found.index + found[0].length);
  const isInTable =
    (after === '' && found[0].startsWith('(')) || (/\w\|$/.test(before) && /^ *\|/.test(after) && name === 'ERR');
  if (isInTable) return undefined;
  // In "Error reading x" and "BLAST Database error: x" the level is a part of the sentence.
  const isPartOfSentence = ENDS_IN_WORD.test(before) || (/[a-z]$/.test(found[0]) && /^ \w/.test(after));
  const message = isPartOfSentence ? text : after.replace(AFTER_LEVEL, '').replace(CALLER, '').trim();
  return { level, name, message: message.replace(STAMP, '') || text };
}

export function readPrefix(line: string): Prefixed {
  const text = line.replace(STAMP, '');
  let leveled = levelIn(text);
  // A logger passes on, at its own level, what another program said.
  if (leveled?.level === 'info' && /ERROR|FATAL|WARN/.test(leveled.message))
    leveled = levelIn(leveled.message) ?? leveled;
  if (leveled?.level === 'warning' && ENDS_IN_EXIT.test(leveled.message)) leveled.level = 'error';
  if (leveled?.level === 'debug' && NEXTFLOW_FAILURE.test(text)) leveled.level = 'info';
  const tag = TAG.exec(text);
  const untagged = tag ? text.slice(tag[0].length) : text;
  return {
    message: leveled?.message ?? (untagged || text),
    level: leveled?.level,
    isFatal: leveled?.level === 'error' && /^(?:f|crit)/i.test(leveled.name),
    isStamped: text !== line || tag !== null,
    program: programIn(untagged) ?? (tag ? TOOL_TAG.exec(text)?.[1] : undefined),
  };
}
