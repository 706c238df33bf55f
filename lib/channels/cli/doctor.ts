import { parseArgs } from 'node:util';
import { messageOf } from '@/lib/base/errors';
import type { Page } from '@/lib/base/paging';
import type { Settings } from '@/lib/base/settings';
import { withoutControls } from '@/lib/base/text';
import type { Finding } from '@/lib/doctor/doctor';
import { post, withApi } from './client';

export async function run(args: string[], settings: Settings): Promise<void> {
  const { values } = parseArgs({ args, options: { json: { type: 'boolean' } } });
  let findings: Finding[] = [];
  await withApi(settings, async (api, running) => {
    const { items } = await post<Page<Finding>>(api, '/doctor');
    // The server that was started for this command has no worker, and needs none.
    findings = items.filter(({ name }) => running || name !== 'Workers');
  }).catch((error) => {
    findings = [{ name: 'Server', status: 'failed', detail: messageOf(error) }];
  });
  const width = Math.max(...findings.map(({ name }) => name.length));
  const lines = findings.map(({ name, status, detail }) => `${status.padEnd(8)} ${name.padEnd(width)}  ${detail}`);
  console.log(values.json ? JSON.stringify(findings) : withoutControls(lines.join('\n')));
  if (findings.some(({ status }) => status === 'failed')) process.exitCode = 1;
}
