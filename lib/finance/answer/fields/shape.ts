import { z } from 'zod';
import type { ToolCall } from '@/lib/log/events';
import type { StoredRun } from '@/lib/log/runs';

const sentence = (meaning: string) => z.string().nullable().default(null).describe(meaning);
const points = (meaning: string) => z.array(z.string()).default([]).describe(meaning);
const chance = (meaning: string) => z.number().min(0).max(1).nullable().default(null).describe(meaning);

/** The fields that are read from an answer's words. Its key figures and sources always come from the figure check. */
export const worded = z.object({
  conclusion: sentence('The main finding'),
  gaps: points('What is missing, old or could not be checked'),
  drivers: points('Causes'),
  evidence: points('What speaks for the conclusion'),
  counterEvidence: points('What speaks against it'),
  comparison: points('How the things compared differ'),
  valuation: points('What it is worth, and its multiples'),
  risks: points('What could go wrong'),
  scenarios: points('Each case, with its outcome'),
  catalysts: points('Coming events that could move it'),
  invalidation: points('What would prove the conclusion wrong'),
  confidence: sentence('How sure the answer says it is'),
  probability: chance('The probability that it gives'),
  baseRate: chance('How often such things happened before'),
  horizon: sentence('The date or span that it looks ahead to'),
});

export type Worded = z.output<typeof worded>;

/** A way to get fields out of a finished answer. `calls` are the run's own that succeeded. */
export type Reader = (run: StoredRun, calls: ToolCall[]) => Promise<Worded> | Worded;
