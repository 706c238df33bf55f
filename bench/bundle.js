// Built as the product is, since a TypeScript loader would slow down the code that it transforms.
import { build } from 'esbuild';

const options = {
  entryNames: '[name].built',
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
};

await build({
  ...options,
  entryPoints: [
    'main.ts',
    'dashboard.ts',
    'drills.ts',
    'scaling.ts',
    'streams.ts',
    'memory.ts',
    'limits.ts',
    'timings.ts',
    'beside-phoenix.ts',
    'contestants/bare-fetch.ts',
    'contestants/langgraph.ts',
    'contestants/mastra.ts',
  ],
  outdir: '.',
});
// Outside this folder, so that they load the product's packages and not the peers' versions of them.
await build({ ...options, entryPoints: ['contestants/finbayes.ts', 'topics/*.ts'], outdir: '../testing' });
