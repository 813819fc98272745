import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { inRepository } from './command.ts';
import { labelsIn } from './score.ts';

/** A new set is left out until it has been scored, so that nothing is fitted to it. */
export const labSets = ['seen', 'daily', 'mixed', 'varied', 'further', 'longer'].map((set) =>
  inRepository(`test/lab/captures/${set}`),
);

/** The labelled reports and documents. */
export const caseFolders = readdirSync(inRepository('test/cases'), { recursive: true, encoding: 'utf8' })
  .filter((path) => basename(path) === 'labels.jsonl')
  .map((path) => inRepository(`test/cases/${dirname(path)}`))
  .sort();

/** The fault lab's whole logs. */
export const captures = labSets.flatMap((set) =>
  labelsIn(set).map(({ file, exit }) => ({
    file: `${basename(set)}/${file}`,
    exitCode: exit || undefined,
    log: readFileSync(`${set}/${file}`, 'utf8'),
  })),
);
export type Capture = (typeof captures)[number];
