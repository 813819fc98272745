import { expect, test } from 'vitest';
import { withoutMessage } from './own-words.ts';

test.each([
  ['The disk is full. The log says: sort: write failed: part.07', 'The disk is full.'],
  ['The disk is full. sort said: write failed: part.07', 'The disk is full.'],
  ['The tool stopped, and sort said: write failed', 'The tool stopped, and sort said: write failed'],
])('without its quoted message, "%s" is "%s"', (summary, short) => expect(withoutMessage(summary)).toBe(short));
