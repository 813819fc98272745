// Writes how the C library, Bash and R word their failures in other languages. It needs Debian's gettext, libc-l10n and r-base-core.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';

const LANGUAGES = 'cs de es fr it ja ko nl pl pt_BR ru sv tr zh_CN zh_TW'.split(' ');
const FOLDERS = { libc: '/usr/share/locale', bash: '/usr/share/locale', R: '/usr/lib/R/library/translations' };
type Messages = Partial<Record<keyof typeof FOLDERS, string[]>>;

const REASONS: Messages = {
  libc: [
    'Argument list too long',
    'Broken pipe',
    'Cannot allocate memory',
    'Connection refused',
    'Connection reset by peer',
    'Connection timed out',
    'Disk quota exceeded',
    'Exec format error',
    'File exists',
    'File name too long',
    'File too large',
    'Input/output error',
    'Is a directory',
    'Name or service not known',
    'Network is unreachable',
    'No route to host',
    'No space left on device',
    'No such file or directory',
    'Not a directory',
    'Operation not permitted',
    'Permission denied',
    'Read-only file system',
    'Resource temporarily unavailable',
    'Stale file handle',
    'Temporary failure in name resolution',
    'Too many levels of symbolic links',
    'Too many open files',
  ],
  bash: ['%s: command not found', '%s: unbound variable'],
  R: ['Execution halted\n'],
};
const SIGNALS: Messages = {
  libc: [
    'Aborted',
    'Bus error',
    'CPU time limit exceeded',
    'File size limit exceeded',
    'Floating point exception',
    'Illegal instruction',
    'Killed',
    'Segmentation fault',
    'Terminated',
  ],
};

const bare = (message: string): string => message.replace(/^%s\s?[:：]|\.?\s*$/g, '').trim();

function tableOf(messages: Messages): string {
  const rows = Object.entries(FOLDERS).flatMap(([domain, TEXTDOMAINDIR]) =>
    (messages[domain as keyof Messages] ?? []).map((message) => {
      const translations = LANGUAGES.map((LANGUAGE) => {
        const env = { PATH: process.env.PATH, LC_ALL: 'C.UTF-8', LANGUAGE, TEXTDOMAINDIR };
        return bare(execFileSync('gettext', [domain, message], { env, encoding: 'utf8' })).replace(/\s/g, ' ');
      });
      const usable = new Set(translations.filter((each) => each !== bare(message) && !/[%:：]/.test(each)));
      return `  ${JSON.stringify(bare(message))}: ${JSON.stringify([...usable])},\n`;
    }),
  );
  return `{\n${rows.join('')}}`;
}

writeFileSync(
  'packages/logs/src/translations.generated.ts',
  `// Made by \`npm run translations\`, from the message catalogues of the GNU C library, Bash and R.
export const REASONS = ${tableOf(REASONS)};

export const SIGNALS = ${tableOf(SIGNALS)};
`,
);
