// Built as the product is, since a TypeScript loader would slow down the code that it transforms.
import { build } from 'esbuild';

await build({
  entryPoints: [
    'main.ts',
    'dashboard.ts',
    'contestants/finbayes.ts',
    'contestants/bare-fetch.ts',
    'contestants/langgraph.ts',
  ],
  entryNames: '[name].built',
  outdir: '.',
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
});
