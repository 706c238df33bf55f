import { expect, test } from 'vitest';
import { calling, testRuntime, testTool } from '@/testing/runtime';
import { createToolbox } from './toolbox';

const rare = (name, description) => testTool(name, 'read', () => name, { description, deferred: true });
const { model, play, ask } = await testRuntime({
  tools: [rare('tide_table', 'Times of high and low water in a harbour.'), rare('moon_phase', 'How full the moon is.')],
});

const offered = (index) => model.requests.at(index).tools.map((tool) => tool.function);
const names = (index) => offered(index).map(({ name }) => name);

test('a deferred tool shows only its name until a search loads it, and then stays for the session', async () => {
  play(calling(['search_tools', { query: 'harbour water' }]), { text: 'Loaded.' });
  const { sessionId } = await ask('Go.');
  await ask('Again.', { sessionId });
  expect(offered(0).find(({ name }) => name === 'search_tools').description).toContain('tide_table, moon_phase');
  expect(names(0)).not.toContain('tide_table');
  expect([names(1), names(2)]).toEqual([
    [...names(0), 'tide_table'],
    [...names(0), 'tide_table'],
  ]);
  await ask('Another session.');
  expect(names(-1)).toEqual(names(0));
});

test('a search by name loads just that, and one with no match loads nothing', async () => {
  play(calling(['search_tools', { query: 'zzz' }]), calling(['search_tools', { query: 'moon_phase' }]), {
    text: 'Loaded.',
  });
  await ask('Go.');
  expect([names(1), names(2)]).toEqual([names(0), [...names(0), 'moon_phase']]);
});

test('examples are in the definition, and one that does not fit the schema stops the start', () => {
  const withExample = (example) =>
    createToolbox([testTool('say', 'read', () => {}, { examples: [example] })], () => ({}));
  expect(withExample({ text: 'hi' }).get('say').definition.description).toBe('say Example: {"text":"hi"}');
  expect(() => withExample({ txet: 'hi' })).toThrow('txet');
});
