import { createContext, use } from 'react';

export const ServerWords = createContext((message: string) => message);

/** The server speaks English, to people and models alike. This gives its errors in the reader's language. */
export const useServerWords = () => use(ServerWords);
