import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { NOT_IN_CHAT } from './chat-messages';

function screensNamedIn(source) {
  const named = [...source.matchAll(/useTranslations\('(\w+)|useMessages\(\)\.(\w+)/g)];
  const fromRoot = source.includes('useTranslations()') ? [...source.matchAll(/\bt\(['`](\w+)\./g)] : [];
  return [...named, ...fromRoot].map(([, one, other]) => one ?? other);
}

test('nothing that the chat, the shell or the sign-in page imports needs the words that they are sent without', async () => {
  const entryPoints = ['chat/chat', 'chat/welcome', 'shell/sidebar', 'sign-in/sign-in-form'].map(
    (name) => `components/${name}.tsx`,
  );
  const { metafile } = await build({
    entryPoints,
    bundle: true,
    packages: 'external',
    metafile: true,
    write: false,
    outdir: 'unused',
  });
  const uses = Object.keys(metafile.inputs).flatMap((file) =>
    screensNamedIn(readFileSync(file, 'utf8')).map((name) => ({ name, file })),
  );
  expect(uses).toContainEqual({ name: 'widgets', file: 'components/widgets/risk.tsx' });
  expect(uses.filter(({ name }) => NOT_IN_CHAT.includes(name))).toEqual([]);
});
