// The ordinary server with its defaults, and stand-in tools beside its own to make up the number.
import { z } from 'zod';
import { defineTool } from '@/lib/agent/tools/tool';
import { startServer } from '@/lib/channels/cli/start-server';
import { readSettings } from '@/lib/settings';
import { lookUp, TOOL_COUNT } from '../workload';

const OWN_TOOLS = 4;

const moreTools = Array.from({ length: TOOL_COUNT - OWN_TOOLS }, (_, index) =>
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
