import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, test } from 'vitest';
import { packageFile } from '@/db/package-file';
import { testProduct } from '@/testing/product';

const { model, product } = await testProduct();
const url = new URL(`${product.url}/api/mcp`);
const requestInit = { headers: { authorization: `Bearer ${product.token}` } };
const stdio = {
  command: process.execPath,
  args: [packageFile('dist/cli.js'), 'mcp'],
  env: { ...product.env, FINBAYES_TOKEN: product.token },
};

test.each([
  ['over HTTP', Client, () => new StreamableHTTPClientTransport(url, { requestInit })],
  ['over HTTP, from the older SDK', OlderClient, () => new OlderTransport(url, { requestInit })],
  ['over stdio', Client, () => new StdioClientTransport(stdio)],
])('the official client reads data and the ledger, and asks the agent, %s', async (_way, Kind, transport) => {
  const client = new Kind({ name: 'test', version: '1' });
  await client.connect(transport());
  const call = async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return isError ? content[0].text : JSON.parse(content[0].text);
  };
  try {
    const { tools } = await client.listTools();
    expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual(['ask']);
    expect(await call('quote', { symbol: 'AAPL' })).toMatchObject({ symbol: 'AAPL', source: 'sample' });
    expect(await call('quote', {})).toContain('symbol');
    expect(await call('read_file', { path: 'a' })).toContain('no read-only tool');
    expect(await call('list_forecasts', { status: 'open' })).toEqual({ items: [], next: null });
    model.reply({ text: 'About 12.5.' });
    expect(await call('ask', { message: 'How much?' })).toMatchObject({
      answer: 'About 12.5.',
      sources: [expect.stringContaining('Not found')],
    });
  } finally {
    await client.close();
  }
});
