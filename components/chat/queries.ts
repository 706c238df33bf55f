import { infiniteQueryOptions, keepPreviousData, queryOptions } from '@tanstack/react-query';
import { api } from '@/components/api';
import type { Page } from '@/lib/base/paging';
import type { AnswerPage } from '@/lib/chat/stream';
import type { Outline, Turn } from '@/lib/sessions/outline';

export type ListedSession = { id: string; title: string; busy: boolean; waiting: boolean };

/** Invalidating this key refreshes the sidebar and the open chat. */
export const SESSIONS = ['sessions'];

export const OUTLINES = [...SESSIONS, 'outline'];

export const isOpen = ({ status }: Turn): boolean => ['queued', 'running', 'waiting'].includes(status);

/** All that the person said to a run, so that a retry or an edit loses none of it. */
export const wholeMessage = ({ message, takenIn }: Turn): string => [message, ...takenIn].join('\n\n');

export const sessionsQuery = (q: string) =>
  infiniteQueryOptions({
    queryKey: [...SESSIONS, 'list', q],
    queryFn: ({ pageParam, signal }) =>
      api<Page<ListedSession>>('/api/v1/sessions', { query: { q, cursor: pageParam }, signal }),
    initialPageParam: '',
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.pages[0]?.items.some(({ busy }) => busy) ? 3000 : 30_000),
  });

export const outlineQuery = (sessionId: string) =>
  queryOptions({
    queryKey: [...OUTLINES, sessionId],
    queryFn: ({ signal }) => api<Outline>(`/api/chat/sessions/${sessionId}`, { signal }),
    gcTime: 0,
  });

/** The answers that had ended when the chat was opened. Every later one is streamed, so this is never refreshed. */
export const answersQuery = (sessionId: string) =>
  infiniteQueryOptions({
    queryKey: ['answers', sessionId],
    queryFn: ({ pageParam, signal }) =>
      api<AnswerPage>(`/api/chat/sessions/${sessionId}/answers`, { query: { before: pageParam }, signal }),
    initialPageParam: null as number | null,
    getNextPageParam: (page) => page.from || null,
    staleTime: 'static',
    gcTime: 0,
  });

export type Command = {
  name: string;
  description: string;
  command: boolean;
  arguments: string[];
  inputSchema: { required?: string[] };
};

export const commandsQuery = queryOptions({
  queryKey: ['tools'],
  queryFn: () => api<Page<Command>>('/api/v1/tools'),
  select: ({ items }) => items.filter(({ command }) => command),
  staleTime: 60_000,
});
