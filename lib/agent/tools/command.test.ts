import { expect, test } from 'vitest';
import { z } from 'zod';
import { parseCommand } from './command';
import { createToolbox } from './toolbox';

const tool = (name, shape, effect = 'read') => ({ name, description: name, effect, input: z.object(shape), run() {} });
const text = z.string();
const tools = createToolbox(
  [
    tool('history', { symbol: text, from: text.optional(), to: text.optional() }),
    tool('search', { query: text, limit: z.int().optional() }),
    tool('compare', { symbols: z.array(text) }),
    tool('returns', { symbols: z.array(text), from: text.optional(), to: text.optional() }),
    tool('pool', { chances: z.array(z.number()) }),
    tool('weigh', { evidence: z.array(z.object({ text })) }),
    tool('erase', {}, 'write'),
  ],
  () => ({}),
);

test.each([
  ['/history AAPL', { symbol: 'AAPL' }],
  [' /History  AAPL 2022-01-01\n2022-12-31 ', { symbol: 'AAPL', from: '2022-01-01', to: '2022-12-31' }],
  ['/history to=2022-12-31 EURUSD=X', { symbol: 'EURUSD=X', to: '2022-12-31' }],
  ['/history AAPL 2020', { symbol: 'AAPL', from: '2020', to: '2020' }],
  ['/history AAPL 2020-03', { symbol: 'AAPL', from: '2020-03', to: '2020-03' }],
  ['/history AAPL 2020-03-02', { symbol: 'AAPL', from: '2020-03-02' }],
  ['/history AAPL from=2020', { symbol: 'AAPL', from: '2020' }],
  ['/history AAPL 2020 to=2022', { symbol: 'AAPL', from: '2020', to: '2022' }],
  ['/search bank of america limit=3', { query: 'bank of america', limit: 3 }],
  ['/search\u3000贵州茅台', { query: '贵州茅台' }],
  ['/compare AAPL, MSFT KO', { symbols: ['AAPL', 'MSFT', 'KO'] }],
  ['/returns AAPL MSFT', { symbols: ['AAPL', 'MSFT'] }],
  [
    '/returns 0700.HK 2020.HK 600519 2020-03',
    { symbols: ['0700.HK', '2020.HK', '600519'], from: '2020-03', to: '2020-03' },
  ],
  ['/returns AAPL MSFT 2020', { symbols: ['AAPL', 'MSFT'], from: '2020', to: '2020' }],
  ['/pool 0.6, 0.7', { chances: [0.6, 0.7] }],
  ['/history', {}],
])('%j is a call', (message, input) => {
  expect(parseCommand(message, tools).input).toEqual(input);
});

test.each(['history AAPL', '/unknown AAPL', '/history/AAPL', 'What does /history do?', '/erase', '/weigh this'])(
  '%j is for the model',
  (message) => {
    expect(parseCommand(message, tools)).toBeUndefined();
  },
);
