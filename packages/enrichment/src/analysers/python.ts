import type { Facts } from '@causedby/schema';
import type { Analyser } from './analyser.ts';

const FRAME = /File "([^"]+)", line (\d+)/;
const LIBRARY =
  /[\\/](?:(?:site|dist)-packages|lib(?:64)?[\\/]python[\d.]*)[\\/]|^<(?!string|stdin)|\.(?:px[di]|pyx|c|cpp)$/;
/** A pipeline keeps its own scripts in a `bin/` too. */
const INSTALLED_SCRIPT = /(?:env\w*|envs\/[^/]+|(?:conda|forge)\w*(?:\/[^/]+)?|usr|local)\/bin\//;
/** Many separate packages install below each of these. */
const NAMESPACE =
  /^(?:google|azure|ruamel|zope|jaraco|backports|mpl_toolkits|sphinxcontrib|nvidia|opentelemetry|importlib)$/;
const RETIRED = /^(?:imp|distutils|asyncore|cgi|imghdr|pipes)$/;
const BUILT_IN = /^_(?:bz2|lzma|sqlite3|ctypes|ssl|tkinter|curses)$/;

export const pythonAnalysers: Record<string, Analyser> = {
  /** Python 3 quotes the name up to the first part that it lacks, so what comes before a dot is there. */
  missingModule: ({ module }, { signals }): Facts => {
    const [top = '', below] = String(module).split('.');
    if (RETIRED.test(top)) return { retired: true };
    if (BUILT_IN.test(top)) return { builtIn: true };
    const isQuoted = signals.some(({ text }) => text.endsWith(`No module named '${module}'`));
    return below && isQuoted && !NAMESPACE.test(top) ? { installed: top } : {};
  },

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
