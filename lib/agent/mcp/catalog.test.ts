import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ruleFor } from '../guardrails/rules';
import { catalogOf, toolName } from './catalog';
import { serverName } from './config';

test("names are safe and distinct, and a server's rule covers only its own", () => {
  const server = fc.stringMatching(/^a[a_-]{0,3}b?$/).filter((name) => serverName.safeParse(name).success);
  const tool = fc.string({ unit: fc.constantFrom('a', '_', '.', '/', '茅', 'x'.repeat(30)), maxLength: 4 });
  const distinct = fc.property(server, tool, server, tool, (one, first, other, second) => {
    const name = toolName(one, first);
    expect(name).toMatch(/^[a-z][\w-]{0,63}$/);
    expect(name === toolName(other, second)).toBe(one === other && first === second);
    const rule = ruleFor([{ role: '*', tool: `${other}__*`, rule: 'allow' }], 'main', name);
    expect(rule === 'allow').toBe(one === other);
  });
  fc.assert(distinct, { seed: 1, numRuns: 1000 });
});

test('a tool whose schema a provider would refuse is set aside, and the rest are kept', async () => {
  const listed = [
    { name: 'good', inputSchema: { type: 'object' } },
    { name: 'bad', inputSchema: { type: 'object', properties: { a: { type: 'text' } } } },
    { name: 'huge', inputSchema: { type: 'object', description: 'x'.repeat(40_000) } },
  ];
  expect((await catalogOf('s', listed)).map(({ problem }) => problem)).toEqual([
    undefined,
    expect.stringMatching(/not valid/),
    expect.stringMatching(/longer than/),
  ]);
  await expect(catalogOf('s', Array(301).fill(listed[0]))).rejects.toThrow(/limit is 300/);
});
