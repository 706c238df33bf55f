import { z } from 'zod';
import { defineTool } from '@/lib/agent/tools/tool';
import { evaluate } from '../analytics/arithmetic';

export const calculate = defineTool({
  name: 'calculate',
  description: 'Exact arithmetic: + - * / ^, sqrt, ln, exp, round, min, max, sum, mean, median, std.',
  effect: 'read',
  input: z.object({ expression: z.string().min(1).max(4000).describe('Such as (182.5 / 150 - 1) * 100') }),
  async run({ expression }) {
    return { expression, result: await evaluate(expression) };
  },
});
