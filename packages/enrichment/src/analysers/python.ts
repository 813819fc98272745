import type { Facts } from '@causedby/schema';
import type { Analyser } from './analyser.ts';

const FRAME = /File "([^"]+)", line (\d+)/;
const LIBRARY =
  /[\\/](?:(?:site|dist)-packages|lib(?:64)?[\\/]python[\d.]*)[\\/]|^<(?!string|stdin)|\.(?:px[di]|pyx|c|cpp)$/;
/** A pipeline keeps its own scripts in a `bin/` too. */
const INSTALLED_SCRIPT = /(?:env\w*|envs\/[^/]+|(?:conda|forge)\w*(?:\/[^/]+)?|usr|local)\/bin\//;

export const pythonAnalysers: Record<string, Analyser> = {
  /** A traceback often ends in a library, which is not where its user can change anything. */
  ownFrame: ({ file, line }, { signals }): Facts => {
    if (!LIBRARY.test(String(file))) return {};
    const last = signals.findLastIndex(({ text }) => text.includes(`File "${file}", line ${line}`));
    const first = signals.findLastIndex(({ text }, at) => at < last && text.includes('Traceback (most recent'));
    const frames = signals.slice(first + 1, last + 1).map(({ text }) => FRAME.exec(text));
    const [, ownFile, ownLine] = frames.findLast((frame) => frame?.[1] && !LIBRARY.test(frame[1])) ?? [];
    return ownFile && ownLine && !INSTALLED_SCRIPT.test(ownFile) ? { ownFile, ownLine } : { inLibrary: true };
  },
};
