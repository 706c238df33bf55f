// The tools that exist only for MCP clients.

import { z } from 'zod';
import { defineTool, type Tool } from '@/lib/agent/tools/tool';
import { cited } from '@/lib/finance/answer/cite';
import { findForecast, forecastFilter, listForecasts } from '@/lib/forecasts/read';
import { idParams } from '@/lib/http/params';
import type { Backend } from '@/lib/queue/queue';
import { submission, submit } from '@/lib/sessions/submit';
import { replyOf, settled } from '../reply';

const HOUR_MS = 3_600_000;

const { message, sessionId, asOf } = submission.shape;

export const ownTools = (backend: Backend, origin: string): Tool[] => [
  defineTool({
    name: 'ask',
    description:
      'Asks the FinBayes agent, which researches with market data and answers with a source for each figure. It can take minutes. Pass the sessionId of an earlier answer to follow up, and asOf (YYYY-MM-DD) to ask as of a past day.',
    effect: 'external',
    timeoutMs: 24 * HOUR_MS,
    input: z.object({ message, sessionId, asOf, mode: z.enum(['auto', 'quick', 'research']).optional() }),
    async run(input, { ownerId, signal }) {
      // Another model wrote the message, perhaps from a page that it had read.
      const { id } = await submit(backend, ownerId, { ...input, outsideText: true, channel: 'mcp' });
      const run = await settled(backend, ownerId, id, signal);
      const answer = await replyOf(backend, run, origin);
      return {
        answer,
        sources: cited(run).lines,
        status: run.status,
        stopReason: run.stopReason,
        runId: id,
        sessionId: run.sessionId,
      };
    },
  }),
  defineTool({
    name: 'list_forecasts',
    description:
      "Lists the user's forecasts with their probabilities and outcomes, newest first. Pass `next` as `cursor` for more.",
    effect: 'read',
    input: forecastFilter.pick({ status: true, kind: true, symbol: true, q: true, limit: true, cursor: true }),
    run: (filter, { ownerId }) => listForecasts(backend.db, ownerId, filter),
  }),
  defineTool({
    name: 'get_forecast',
    description: 'Reads one forecast: its rule, every update with its reasoning, and the evidence that resolved it.',
    effect: 'read',
    input: idParams,
    run: ({ id }, { ownerId }) => findForecast(backend.db, ownerId, id),
  }),
];
