export const QUOTE = {
  type: 'function',
  name: 'quote',
  description: 'The latest price.',
  inputSchema: { type: 'object', properties: { symbol: { type: 'string' } } },
};

/** One call of a model, with a request that a test need only vary. */
export function ask(model, request = {}, attempt = {}) {
  const messages = [{ role: 'user', content: [{ type: 'text', text: 'What does AAPL cost?' }] }];
  return model.call(
    { system: 'Be brief.', messages, tools: [QUOTE], ...request },
    { signal: new AbortController().signal, onDelta() {}, ...attempt },
  );
}
