// What Bash, coreutils, tar and R printed with `LANGUAGE` set.
import { expect, test } from 'vitest';
import { inRepository } from '../harness/command.ts';

const { explain }: typeof import('@causedby/cli') = await import(inRepository('dist/index.js'));

test.each([
  ['x.sh: ligne 1: bwa\u00a0: commande introuvable', 'shell/command-not-found', '`bwa`'],
  ['x.sh: Zeile 1: bwa: Kommando nicht gefunden.', 'shell/command-not-found', '`bwa`'],
  ['x.sh: 列 1: bwa：指令找不到', 'shell/command-not-found', '`bwa`'],
  ['x.sh: 第 1 行：24389 已杀死               bwa mem ref.fa', 'shell/killed', '`bwa`'],
  ['x.sh: línea 1: 24353 Terminado (killed)      bwa mem ref.fa', 'shell/killed', '`bwa`'],
  ['x.sh, linha 1: 24371 Morto                   bwa mem ref.fa', 'shell/killed', '`bwa`'],
  ['x.sh: riga 1: REF: variabile non assegnata', 'shell/unbound-variable', 'REF'],
  ["cp: ошибка записи 'a.bam': На устройстве не осталось свободного места", 'linux/disk-full', 'a.bam'],
  [
    "cp: 'in/a.bam' を stat できません: そのようなファイルやディレクトリはありません",
    'linux/no-such-file',
    'needed in/a.bam,',
  ],
  ['tar: in/a.tar: Functie open() is mislukt: Bestand of map bestaat niet', 'linux/no-such-file', 'needed in/a.tar,'],
  [
    'mkdir: kan inte skapa katalog ”/data/a/b”: Filen eller katalogen finns inte',
    'linux/no-output-folder',
    '/data/a/b',
  ],
  ['cannot open in/a.fa: Keine Berechtigung', 'linux/permission-denied', 'in/a.fa'],
])('%s is %s', (line, code, named) => {
  const [first] = explain(`${line}\n`, { exitCode: 1 }).diagnoses;
  expect(first).toMatchObject({ code, summary: expect.stringContaining(named) });
  expect(first?.evidence[0]).toMatchObject({ text: line.replace('\u00a0', ' '), line: 1 });
});

test("a signal's name is an ordinary word outside the shell's notice", () =>
  expect(explain('Leyendo muestras\nTerminado\n').diagnoses).toEqual([]));

test.each(['[WARN] cache /tmp/c.db ignored', 'Warnung: /tmp/c.db'])('%s stays a warning', (start) =>
  expect(explain(`Processing done\n${start}: Keine Berechtigung\n`).diagnoses).toEqual([]),
);
