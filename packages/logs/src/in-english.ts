import { readPrefix } from './prefix.ts';
import { REASONS, SIGNALS } from './translations.generated.ts';
import { saysFailed } from './vocabulary.ts';

/** Bash's "script: line 3: ". */
const IN_SCRIPT =
  /^([^\s:,]+)(?: ?:|,) (?:(?:Zeile|ligne|línea|riga|linha|linia|regel|rad|řádek|satır|строка|行|列|줄) (\d+)|(?:第 )?(\d+) [行列]) ?[:：] ?/;
const PROCESS_ID = /^ *\d+ /;
const PROGRAM = /^[\w./+-]+: /;
const BETWEEN_WORDS = /[\s'"`‘’“”„«»「」:：]+/;
const PATH = /\/|\w\.[a-z]/i;
const WARNING =
  /^(?:\S+: )?(?:Warnung|Avertissement|Attention|Advertencia|Aviso|Attenzione|Предупреждение|警告) ?[:：]/i;

const pairsOf = (table: Record<string, string[]>): [string, string][] =>
  Object.entries(table).flatMap(([english, all]) => all.map((each): [string, string] => [each, english]));

const reasons = new Map(pairsOf(REASONS));
/** One name may begin another. */
const signals = pairsOf(SIGNALS).sort(([a], [b]) => b.length - a.length);

/** In another language the file is not the last word before the reason, so only the program and the file are kept. */
function withoutForeignWords(clause: string): string {
  const program = PROGRAM.exec(clause)?.[0] ?? '';
  const words = clause.slice(program.length);
  if (!words.includes(' ') || saysFailed(words) || readPrefix(clause).level) return clause;
  const [path, another] = words.split(BETWEEN_WORDS).filter((word) => PATH.test(word));
  return program + (path && !another ? path : 'failed');
}

function withReason(text: string): string {
  const start = Math.max(text.lastIndexOf(':'), text.lastIndexOf('：')) + 1;
  const english = reasons.get(
    text
      .slice(start, text.endsWith('.') ? -1 : undefined)
      .trimStart()
      .normalize(),
  );
  if (!english || WARNING.test(text)) return text;
  return start > 0 ? `${withoutForeignWords(text.slice(0, start - 1).trimEnd())}: ${english}` : english;
}

function withSignal(text: string): string | undefined {
  const id = PROCESS_ID.exec(text)?.[0];
  const [name, english] = (id && signals.find(([each]) => text.startsWith(each, id.length))) || [];
  return name && text.replace(name, `${english} `);
}

/** A job inherits its user's language. This puts the system's reasons and the shell's notices back into English. */
export function inEnglish(text: string): string {
  const place = IN_SCRIPT.exec(text);
  if (!place) return withReason(text);
  const rest = text.slice(place[0].length);
  return `${place[1]}: line ${place[2] ?? place[3]}: ${withSignal(rest) ?? withReason(rest)}`;
}
