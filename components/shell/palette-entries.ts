import { useQuery } from '@tanstack/react-query';
import {
  ChartLine,
  Keyboard,
  Languages,
  ListTree,
  LogOut,
  type LucideIcon,
  MessageSquare,
  Search,
  SunMoon,
} from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { api } from '@/components/api';
import type { ListedSession } from '@/components/chat/queries';
import { symbolUrl } from '@/components/symbol/symbol-link';
import { settle } from '@/components/traces/settle';
import { LANGUAGES, LOCALE_COOKIE } from '@/i18n/locales';
import type { SymbolMatches } from '@/lib/finance/tools/search-symbols';
import type { Run } from '@/lib/log/runs';
import type { Page } from '@/lib/paging';
import { SCREENS, tabsFor } from './screens';
import { THEME_COOKIE, THEMES } from './theme';
import { usePreference } from './use-preference';
import { useSignOut } from './use-sign-out';
import { useUser } from './user';

/** `to` is an address, or what to do. The palette then closes, unless `stays`. */
export type Entry = {
  id: string;
  icon: LucideIcon;
  text: string;
  note?: string;
  to: string | (() => void);
  stays?: true;
};

export type Found = { entries: Entry[]; isLoading?: boolean; error?: Error | null };

const TICKER = /^[\^a-z\d][a-z\d.=-]{0,11}$/i;
const RUN_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** An id is English, so an English word finds its entry in any language. */
function matching(q: string, entries: Entry[]): Found {
  const words = q.toLowerCase().split(/\s+/);
  const fits = ({ id, text }: Entry) => words.every((word) => `${text} ${id}`.toLowerCase().includes(word));
  return { entries: entries.filter(fits) };
}

export function usePages(q: string): Found {
  const t = useTranslations('shell');
  const { role } = useUser();
  const entries = SCREENS.flatMap((screen) => {
    const { href, name, icon, key } = screen;
    const text = t(`screens.${name}`);
    const tabs = tabsFor(screen, role).map((tab) => ({
      id: `${name} ${tab.name}`,
      icon,
      text: `${text} › ${t(`tabs.${tab.name}`)}`,
      to: tab.href,
    }));
    return [{ id: name, icon, text, note: `G ${key.toUpperCase()}`, to: href }, ...(q ? tabs : [])];
  });
  return matching(q, entries);
}

export function useActions(q: string, showShortcuts: () => void): Found {
  const t = useTranslations('shell');
  const [prefer, signOut] = [usePreference(), useSignOut()];
  const found = matching(q, [
    { id: 'keyboard shortcuts', icon: Keyboard, text: t('keys.title'), note: '?', to: showShortcuts, stays: true },
    ...THEMES.map((theme) => ({
      id: `theme ${theme}`,
      icon: SunMoon,
      text: `${t('theme')} › ${t(`themes.${theme}`)}`,
      to: () => prefer(THEME_COOKIE, theme),
    })),
    ...Object.entries(LANGUAGES).map(([locale, name]) => ({
      id: `language ${locale}`,
      icon: Languages,
      text: `${t('language')} › ${name}`,
      to: () => prefer(LOCALE_COOKIE, locale),
    })),
    { id: 'sign out', icon: LogOut, text: t('signOut'), to: () => signOut.mutate(), stays: true },
  ]);
  return { ...found, error: signOut.error };
}

function useSearch<Item>(path: string, q: string, enabled: boolean, entryOf: (item: Item) => Entry): Found {
  const { data, isLoading, error } = useQuery({
    queryKey: ['palette', path, q],
    async queryFn({ signal }) {
      if (q) await settle();
      return api<Page<Item>>(path, { query: { q, limit: 5 }, signal });
    },
    enabled,
    gcTime: 0,
  });
  return { entries: data?.items.map(entryOf) ?? [], isLoading, error };
}

export const useChats = (q: string): Found =>
  useSearch<ListedSession>('/api/v1/sessions', q, true, ({ id, title }) => ({
    id: `chat ${id}`,
    icon: MessageSquare,
    text: title,
    to: `/chat/${id}`,
  }));

export function useRuns(q: string): Found {
  const t = useTranslations('traces.status');
  const entry = (id: string, text: string) => ({ id: `run ${id}`, icon: ListTree, text, to: `/traces/${id}` });
  const found = useSearch<Run>('/api/v1/runs', q, q !== '', ({ id, message, status }) => ({
    ...entry(id, message.slice(0, 200)),
    note: t(status),
  }));
  return RUN_ID.test(q) ? { entries: [entry(q, q)] } : found;
}

/** A search for symbols goes to a data source, so words are sent there only when the person chooses to. */
export function useSymbols(q: string): Found {
  const t = useTranslations('shell.palette');
  const [asked, ask] = useState<string>();
  const { data, isLoading, error } = useQuery({
    queryKey: ['palette', 'symbols', q],
    queryFn: ({ signal }) =>
      api<{ output: SymbolMatches }>('/api/v1/tools/search_symbols', { json: { query: q }, signal }),
    enabled: q === asked,
  });
  const entry = (symbol: string) => ({ id: `symbol ${symbol}`, icon: ChartLine, text: symbol, to: symbolUrl(symbol) });
  if (data) return { entries: data.output.matches.map(({ symbol, name }) => ({ ...entry(symbol), note: name ?? '' })) };
  if (!q || isLoading) return { entries: [], isLoading };
  const lookUp: Entry = { id: 'look up', icon: Search, text: t('lookUp', { q }), to: () => ask(q), stays: true };
  return { entries: TICKER.test(q) ? [entry(q.toUpperCase()), lookUp] : [lookUp], error };
}
