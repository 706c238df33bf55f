import { createContext, use } from 'react';
import { type Catalogue, inWords, type Param } from '@/i18n/problem';

/** Empty for English, which every problem brings with it. */
export const ServerWords = createContext<Catalogue>({});

/** Gives the server's problems in the reader's language. */
export function useServerWords() {
  const catalogue = use(ServerWords);
  return (problem: Param) => inWords(problem, catalogue);
}
