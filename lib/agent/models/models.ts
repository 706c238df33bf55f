import type { Database } from '@/db/database';
import type { Settings } from '@/lib/settings';
import { modelOn } from './call';
import { type Model, ModelError } from './model';

export function createModels({ settings: { env } }: { db: Database; settings: Settings }) {
  async function resolve({ role, id }: { role: string; id?: string }): Promise<Model> {
    const chosen = id ?? env[`FINBAYES_MODEL_${role.toUpperCase()}`] ?? env.FINBAYES_MODEL;
    const baseURL = env.FINBAYES_CUSTOM_BASE_URL;
    if (!chosen?.startsWith('custom/') || !baseURL) {
      throw new ModelError('fatal', 'no_model', 'No model is set up. Set FINBAYES_MODEL and FINBAYES_CUSTOM_BASE_URL.');
    }
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    const apiKey = env.FINBAYES_CUSTOM_API_KEY;
    const provider = createOpenAICompatible({ name: 'custom', baseURL, apiKey, includeUsage: true });
    return modelOn(chosen, provider(chosen.slice('custom/'.length)));
  }

  return { resolve, async close() {} };
}

export type Models = ReturnType<typeof createModels>;
