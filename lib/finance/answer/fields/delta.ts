// δ hands the finished answer to a run that has no tools and ends with a value.

import { readFileSync } from 'node:fs';
import { packageFile } from '@/db/package-file';
import { sharedPrompt } from '@/lib/agent/context/requests';
import type { Role } from '@/lib/agent/scope';
import type { Toolbox } from '@/lib/agent/tools/toolbox';
import { AppError } from '@/lib/base/errors';
import type { RunRow } from '@/lib/log/events';
import { awaitRun } from '@/lib/log/runs';
import type { Backend } from '@/lib/queue/queue';
import { startReaderRun } from '@/lib/sessions/reader-run';
import { type Reader, worded } from './shape';

const WAIT_SECONDS = 120;
const NO_TOOLS: Toolbox = new Map();

export const extractorRole = (hooks: Role['hooks']): Role => ({
  instructions: sharedPrompt(readFileSync(packageFile('lib/finance/answer/fields/extractor.md'), 'utf8').trim()),
  layers: [],
  tools: async () => NO_TOOLS,
  output: { shape: worded, tries: 3, alone: true },
  hooks,
});

export const readingOf = (backend: Backend, source: RunRow): Promise<string> =>
  startReaderRun(backend, source, {
    title: `Fields of ${source.id}`,
    role: 'extractor',
    origin: 'projection',
    message: `<question>\n${source.message}\n</question>\n\n<answer>\n${source.answer}\n</answer>`,
    model: source.model ?? undefined,
    shape: worded,
  });

export const delta =
  (backend: Backend, signal: AbortSignal): Reader =>
  async (source) => {
    const id = await readingOf(backend, source);
    const { status, output, error } = await awaitRun(backend, source.ownerId, id, WAIT_SECONDS, signal);
    if (status === 'completed') return worded.parse(output);
    if (error) throw new AppError('source_failed', 'no_fields', { id, cause: error });
    throw new AppError('source_failed', 'no_fields_yet', { id, status });
  };
