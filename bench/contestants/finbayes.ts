// The ordinary server with its defaults, and stand-in tools beside its own.
import { z } from 'zod';
import { defineTool } from '@/lib/agent/tools/tool';
import { readSettings } from '@/lib/base/settings';
import { startServer } from '@/lib/channels/cli/start-server';
import { lookUp } from '../workload';

const STAND_INS = 5;

const moreTools = Array.from({ length: STAND_INS }, (_, index) =>
  defineTool({
    name: `look_up_${index}`,
    description: 'Reads one page of daily figures. Use it for a range of days; not for the latest price.',
    effect: 'read',
    input: z.object({ page: z.int().describe('From 0'), symbol: z.string().optional(), from: z.string().optional() }),
    run: ({ page }) => lookUp(page),
  }),
);

const { url } = await startServer(readSettings(process.env), { moreTools });
process.send?.(url);
