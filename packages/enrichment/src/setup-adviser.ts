import { isUsuallyIgnored } from '@causedby/logs';
import { asProse } from '@causedby/schema';
import type { Adviser } from './analysers/analyser.ts';

const OF_MISSING_SOFTWARE =
  /\/(?:command-not-found|module-not-found|program-not-found|package-missing|missing-library)$/;
const MAX_QUOTED_LENGTH = 160;

/** How an environment fails to be set up, and what to do about it. */
const SETUPS: readonly (readonly [failure: RegExp, action: string])[] = [
  [
    /: (?:module|ml|conda): (?:command )?not found$/,
    'Begin the script with `#!/bin/bash -l`, or source the script that defines that command.',
  ],
  [/\b(?:activate|conda\.sh): No such file or directory$/, 'Correct the path of that script.'],
  [
    /module\(s\) are unknown|Unable to locate a modulefile/,
    '`module avail` on a compute node shows the names and versions that it has.',
  ],
  [
    /(?:configuration|compilation) failed for package|installation of package \S+ had non-zero exit status/,
    'The lines above that name the library or compiler that the package lacked.',
  ],
  [
    /Could not find conda environment|Not a conda environment|before 'conda activate'|configured to use 'conda activate'/,
    'See that `conda env list` shows it on a compute node, and use `conda run -p /full/path/to/env COMMAND`.',
  ],
];

/** Software is often installed, and missing only because the script went on without its environment. */
export const adviseOnSetup: Adviser = (diagnosis, { signals }) => {
  if (!OF_MISSING_SOFTWARE.test(diagnosis.code)) return diagnosis;
  for (const [failure, action] of SETUPS) {
    const failed = signals.findLast(({ text }) => failure.test(text) && !isUsuallyIgnored(text));
    if (!failed) continue;
    const said = asProse(failed.text.replace(/^\S+: (?:line )?\d+: /, ''), MAX_QUOTED_LENGTH);
    const first = `The job's environment was not set up (${said}), so fix that before you install anything. ${action}`;
    return { ...diagnosis, actions: [first, ...diagnosis.actions] };
  }
  return diagnosis;
};
