import { AppError } from '@/lib/base/errors';

export type Reply<Value> = { value: Value } | { refusal: Pick<AppError, 'code' | 'problem'> };

/** The default export of a module for `readerThreads`. A refusal travels as data, since a copied error loses its class. */
export function serve<Name extends string>(readers: Record<Name, (input: never) => unknown>) {
  return async ({ name, input }: { name: Name; input: never }): Promise<Reply<unknown>> => {
    try {
      return { value: await readers[name](input) };
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      return { refusal: { code: error.code, problem: error.problem } };
    }
  };
}
