import { parseArgs } from 'node:util';
import type { JSONSchema7 } from '@ai-sdk/provider';
import { inputFrom } from '@/lib/agent/tools/command';
import { messageOf } from '@/lib/base/errors';
import type { Page } from '@/lib/base/paging';
import type { Settings } from '@/lib/base/settings';
import { post, withApi } from './client';

type Listed = { name: string; description: string; callable: boolean; arguments: string[]; inputSchema: JSONSchema7 };

function inputOf(words: string[], { inputSchema }: Listed): object {
  if (!words[0]?.startsWith('{')) return inputFrom(words, inputSchema);
  try {
    return JSON.parse(words.join(' '));
  } catch (error) {
    throw new Error(`The input is not valid JSON: ${messageOf(error)}`);
  }
}

export async function run(args: string[], settings: Settings): Promise<void> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { 'as-of': { type: 'string' } } });
  const [name, ...words] = positionals;
  await withApi(settings, async (api) => {
    const tools = (await api<Page<Listed>>('/tools')).items.filter(({ callable }) => callable);
    if (!name)
      return console.log(
        tools.map((tool) => `${tool.name} ${tool.arguments.join(' ')}\n    ${tool.description}`).join('\n'),
      );
    const tool = tools.find((listed) => listed.name === name);
    if (!tool) throw new Error(`There is no read-only tool "${name}". "finbayes tool" lists them.`);
    const query = new URLSearchParams(values['as-of'] ? { asOf: values['as-of'] } : {});
    const { output } = await post<{ output: unknown }>(api, `/tools/${name}?${query}`, inputOf(words, tool));
    console.log(JSON.stringify(output, null, 2));
  });
}
