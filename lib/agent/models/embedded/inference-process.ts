// The child process that runs a GGUF model: one model in memory, one call at a time. Its argument is the engine's folder.

import type { LanguageModelV4CallOptions, LanguageModelV4StreamPart } from '@ai-sdk/provider';
import type { LlamaChat } from 'node-llama-cpp';
import type { Problem } from '@/i18n/problem';
import { problem, problemOf } from '@/lib/base/errors';
import { EMBEDDED_WINDOW, ModelError, OVERFLOW } from '../model';
import { chatHistoryOf } from './chat-history';
import { importEngine } from './engine';
import { functionsOf, withoutOmitted } from './grammar';

type Call = { path: string } & Pick<LanguageModelV4CallOptions, 'prompt' | 'tools'>;

/** An order with no call cancels the call that has its id. */
export type Order = { id: number; call?: Call };
export type Answer = { id: number } & ({ part: LanguageModelV4StreamPart } | { error: Problem; code: string });

const MAX_OUTPUT = 4096;
/** A small model can think in circles until the output is used up. */
const MAX_THOUGHT = 1024;

const running = new Map<number, AbortController>();
let loaded: { path: string; chat: LlamaChat } | undefined;
let queue = Promise.resolve();

async function chatOn(path: string): Promise<LlamaChat> {
  if (loaded?.path === path) return loaded.chat;
  await loaded?.chat.model.llama.dispose();
  loaded = undefined;
  const { ChatMLChatWrapper, getLlama, LlamaChat, LlamaLogLevel, QwenChatWrapper, resolveChatWrapper } =
    await importEngine(process.argv[2] ?? '');
  // With no cap there is a thread for each core. The default is at least four, which is slower on fewer cores.
  const llama = await getLlama({ build: 'never', logLevel: LlamaLogLevel.error, maxThreads: 0 });
  const model = await llama.loadModel({ modelPath: path });
  const context = await model.createContext({ contextSize: { max: EMBEDDED_WINDOW } });
  // Plain ChatML has no syntax for calls, and small models ignore the one that the library makes up. Qwen's is ChatML
  // with the <tool_call> tags that they were trained on.
  const own = resolveChatWrapper(model);
  const chatWrapper = own instanceof ChatMLChatWrapper ? new QwenChatWrapper() : own;
  loaded = { path, chat: new LlamaChat({ contextSequence: context.getSequence(), chatWrapper }) };
  return loaded.chat;
}

async function generate(
  { path, prompt, tools }: Call,
  signal: AbortSignal,
  emit: (part: LanguageModelV4StreamPart) => void,
) {
  signal.throwIfAborted();
  const chat = await chatOn(path);
  const chatHistory = chatHistoryOf(prompt);
  const functions = functionsOf(tools);
  const { contextText } = chat.chatWrapper.generateContextState({ chatHistory, availableFunctions: functions });
  const input = contextText.tokenize(chat.model.tokenizer).length;
  // The library would make room by forgetting the start of the session, and say nothing.
  const room = chat.context.contextSize - input - 16;
  if (room < 64) {
    throw new ModelError(
      'fatal',
      OVERFLOW,
      problem('session_over_window', { tokens: input, window: chat.context.contextSize }),
    );
  }

  const before = chat.sequence.tokenMeter.getState();
  const { functionCalls = [], metadata } = await chat.generateResponse(chatHistory, {
    functions,
    signal,
    temperature: 0.3,
    maxTokens: Math.min(room, MAX_OUTPUT),
    // For each step. By default the library counts the thoughts of all the turn's earlier steps too.
    budgets: { thoughtTokens: MAX_THOUGHT, includeCurrentResponse: false },
    maxParallelFunctionCalls: 8,
    onResponseChunk({ segmentType, text }) {
      emit({ type: segmentType === 'thought' ? 'reasoning-delta' : 'text-delta', id: '', delta: text });
    },
    // Shows that the model is still at work.
    onFunctionCallParamsChunk: () => emit({ type: 'ping' }),
  });

  for (const { functionName, params } of functionCalls) {
    const schema = tools?.find((tool) => tool.name === functionName);
    const given = schema?.type === 'function' ? withoutOmitted(params, schema.inputSchema) : params;
    emit({ type: 'tool-call', toolCallId: '', toolName: functionName, input: JSON.stringify(given ?? {}) });
  }
  const used = chat.sequence.tokenMeter.diff(before);
  const read = Math.min(input, used.usedInputTokens + 1);
  emit({
    type: 'finish',
    finishReason: { unified: metadata.stopReason === 'maxTokens' ? 'length' : 'stop', raw: metadata.stopReason },
    usage: {
      inputTokens: { total: input, noCache: read, cacheRead: input - read, cacheWrite: undefined },
      outputTokens: { total: used.usedOutputTokens, text: undefined, reasoning: undefined },
    },
  });
}

const answer = (message: Answer) => void process.send?.(message);

process.on('message', ({ id, call }: Order) => {
  if (!call) return running.get(id)?.abort();
  const controller = new AbortController();
  running.set(id, controller);
  queue = queue
    .then(() => generate(call, controller.signal, (part) => answer({ id, part })))
    .catch((error) =>
      answer({ id, error: problemOf(error), code: error instanceof ModelError ? error.code : 'model_failed' }),
    )
    .finally(() => running.delete(id));
});

// `process.exit` would wait for the native threads to finish their batch.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
