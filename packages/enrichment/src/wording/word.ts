import { clip, clipProse, type Diagnosis, MAX_SUMMARY_LENGTH } from '@causedby/schema';
import type { Cause } from '../classify/cause.ts';
import type { Subject } from '../subject.ts';
import type { Translated } from '../translated.ts';
import { SHORTAGES } from '../workflow/changes.ts';
import { withOriginalPaths } from './original-paths.ts';
import { withOwnWords } from './own-words.ts';
import type { RaiseOf } from './settings.ts';
import { subjectsOf } from './subjects.ts';
import { wordingOf } from './templates.ts';

const MAX_EVIDENCE_LINES = 6;
const MAX_EVIDENCE_LENGTH = 1000;

function evidenceOf(signals: readonly Translated[]): Diagnosis['evidence'] {
  const byText = new Map<string, Translated>();
  for (const signal of signals)
    if (byText.size < MAX_EVIDENCE_LINES && !byText.has(signal.text)) byText.set(signal.text, signal);
  return [...byText.values()].map(({ source, text, printed = text, line }) => ({
    source,
    text: clip(printed, MAX_EVIDENCE_LENGTH),
    line,
  }));
}

/** A cause in the user's terms. */
export function word(found: Cause, subject: Subject, raiseOf?: RaiseOf): Diagnosis {
  const cause = withOriginalPaths(found, subject);
  const { rule, facts, evidence, confidence, retry } = cause;
  const { title, summary, actions, raised } = wordingOf(rule, facts, subject, raiseOf);
  const shortage = SHORTAGES[rule.kind];
  const raise = shortage && raiseOf?.(shortage.setting);
  // Only where the rule itself advises more: a full boot disk or `/dev/shm` is not fixed by a larger data disk.
  const isRaised = raise && raise.to > raise.from && raised.includes(raise.setting);
  const [lead] = subject.chain;
  return {
    code: rule.code,
    kind: rule.kind,
    title,
    summary: clipProse(withOwnWords(summary, actions, cause), MAX_SUMMARY_LENGTH),
    actions,
    evidence: evidenceOf(evidence),
    facts,
    ...subjectsOf(rule, facts, subject),
    confidence,
    retry,
    ...(isRaised && { changes: [{ step: subject.name, setting: raise.setting, from: raise.from, to: raise.to }] }),
    jobCount: 1,
    jobs: [
      {
        platform: lead.platform,
        instance: lead.instance,
        id: lead.id,
        name: lead.name,
        call: subject.call,
        sample: subject.sample,
        ignored: lead.ignored,
      },
    ],
  };
}
