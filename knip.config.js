import { readdirSync, readFileSync } from 'node:fs';

// The root repeats the dependencies that the bundle leaves out, so each is in use as long as a workspace has it.
const ofWorkspaces = readdirSync('packages').flatMap((name) =>
  Object.keys(JSON.parse(readFileSync(`packages/${name}/package.json`, 'utf8')).dependencies ?? {}),
);

// What a package exports must be used too, since only `cli` has users outside this repository.
const workspace = { project: ['src/**/*.ts'], entry: ['src/**/*.test.ts'], includeEntryExports: true };

export default {
  workspaces: {
    '.': {
      entry: [
        'test/{product,services}/**/*.test.ts',
        'test/runs/capture.ts',
        'scripts/score.ts',
        'scripts/generated/{platforms,references}.ts',
        'bench/{bare-server,dashboard,gateway,pollers}.ts',
      ],
      project: [
        '{bench,bin,scripts}/**/*.{ts,js,mjs}',
        'test/{harness,product,services}/**/*.ts',
        'test/{lab,runs}/*.ts',
      ],
      ignoreDependencies: [/^@causedby\//, ...ofWorkspaces],
      ignoreBinaries: ['gettext', 'script', 'unshare'],
    },
    'packages/*': workspace,
    'packages/cli': {
      ...workspace,
      entry: [...workspace.entry, 'src/main.ts'],
      includeEntryExports: false,
      ignoreBinaries: ['gettext', 'script'],
    },
    // These two are loaded through `createRequire`.
    'packages/check': { ...workspace, ignoreDependencies: ['@google-cloud/dataflow'] },
    'packages/transports': { ...workspace, ignoreDependencies: ['kafkajs-snappy'] },
  },
  // The published declarations use `#schema`.
  exclude: ['subpaths'],
};
