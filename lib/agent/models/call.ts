import { APICallError, type LanguageModelV4 } from '@ai-sdk/provider';
import { messageOf } from '@/lib/errors';
import { type Model, ModelError } from './model';
import { draftReply } from './reply';

function failureOf(error: unknown): ModelError {
  if (!APICallError.isInstance(error)) return new ModelError('passing', 'model_cut_off', messageOf(error));
  const { statusCode = 0, responseHeaders } = error;
  const tier = error.isRetryable || statusCode < 400 ? 'passing' : 'fatal';
  return new ModelError(
    tier,
    'model_error',
    error.message,
    Number(responseHeaders?.['retry-after']) * 1000 || undefined,
  );
}

export function modelOn(id: string, language: LanguageModelV4): Model {
  return {
    id,
    async call({ system, messages, tools, toolChoice }, { signal, onDelta }) {
      const draft = draftReply(onDelta);
      try {
        const { stream } = await language.doStream({
          prompt: [{ role: 'system', content: system }, ...messages],
          tools,
          toolChoice: toolChoice && { type: toolChoice },
          abortSignal: signal,
        });
        for await (const part of stream) {
          if (part.type === 'error') throw part.error;
          draft.add(part);
          if (part.type !== 'finish') continue;
          const { inputTokens, outputTokens } = part.usage;
          const usage = {
            inputTokens: inputTokens.total ?? null,
            cachedTokens: inputTokens.cacheRead ?? null,
            cacheWriteTokens: inputTokens.cacheWrite ?? null,
            outputTokens: outputTokens.total ?? null,
            reasoningTokens: outputTokens.reasoning ?? null,
          };
          const finishReason = part.finishReason.unified;
          return { content: draft.content, finishReason, usage, cost: null, firstTokenMs: null };
        }
        throw new Error('The reply was cut off.');
      } catch (error) {
        throw failureOf(error);
      }
    },
  };
}
