import { expect, test } from 'vitest';
import { priceOf } from './prices';
import { providers } from './providers';

const usage = { inputTokens: 1000, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 100, reasoningTokens: null };

async function cost(id, model, counts = {}, { url = providers[id].url, metadata } = {}) {
  return (await priceOf(id, model, url))({ ...usage, ...counts }, metadata);
}

test('cached and cache-written tokens are parts of the input, each at its own rate', async () => {
  // Dollars a million: 3 in, 0.30 read from the cache, 3.75 written to it, 15 out.
  const expected = (100 * 3 + 700 * 0.3 + 200 * 3.75 + 100 * 15) / 1e6;
  const counts = { cachedTokens: 700, cacheWriteTokens: 200 };
  expect(await cost('anthropic', 'claude-sonnet-4-5', counts)).toBeCloseTo(expected, 10);
});

test.each(Object.entries(providers).flatMap(([id, { models }]) => models.map((model) => [id, model])))(
  '%s/%s, which the picker offers, has a price',
  async (id, model) => expect(await cost(id, model)).toBeGreaterThan(0),
);

test('what is unknown is null, not zero', async () => {
  expect(await cost('anthropic', 'not-a-model')).toBeNull();
  expect(await cost('anthropic', 'claude-sonnet-4-5', { inputTokens: null })).toBeNull();
  expect(await cost('anthropic', 'claude-sonnet-4-5', { cachedTokens: 5000 })).toBeNull();
  expect(await cost('custom', 'gpt-5', {}, { url: 'http://127.0.0.1:8080/v1' })).toBeNull();
  expect(await cost('ollama', 'gpt-oss:120b-cloud')).toBeNull();
});

test('a local Ollama is free, and a custom address of a known host has its prices', async () => {
  expect(await cost('ollama', 'qwen3')).toBe(0);
  expect(await cost('custom', 'gpt-5', {}, { url: providers.openai.url })).toBe(await cost('openai', 'gpt-5'));
});

test("OpenRouter's own charge wins over its list price", async () => {
  const metadata = { openrouter: { usage: { cost: 0.0123 } } };
  expect(await cost('openrouter', 'openai/gpt-5', {}, { metadata })).toBe(0.0123);
});
