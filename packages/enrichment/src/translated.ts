import { inEnglish } from '@causedby/logs';
import type { Signal } from '@causedby/schema';

export interface Translated extends Signal {
  /** The job's own words, where `text` is their English. */
  printed?: string;
}

/** A line as the built-in rules know it. A site's rules are written for the site's language. */
export function translated(signal: Signal, isKnownToSite: (text: string) => boolean): Translated {
  const text = inEnglish(signal.text);
  return text === signal.text || isKnownToSite(signal.text) ? signal : { ...signal, text, printed: signal.text };
}
