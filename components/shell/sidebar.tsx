'use client';

import { useMutation } from '@tanstack/react-query';
import {
  Activity,
  AlarmClock,
  BookOpen,
  Brain,
  Briefcase,
  Crosshair,
  Database,
  Eye,
  FileText,
  FlaskConical,
  Inbox,
  ListTree,
  LogOut,
  Mail,
  Settings,
  SquarePen,
  Sunrise,
  Target,
} from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { request } from '@/components/api';
import { SessionList } from '@/components/chat/session-list';
import { WaitingCount } from '@/components/review/waiting';
import { UnreadCount } from '@/components/triggers/unread';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { Logo } from './logo';
import { Preferences } from './preferences';

/** In pairs, so that the chats keep most of the height: first a person's own work, then the agent's. */
const GROUPS = [
  [{ href: '/', name: 'newChat', icon: SquarePen }],
  [
    { href: '/today', name: 'today', icon: Sunrise },
    { href: '/inbox', name: 'inbox', icon: Mail },
    { href: '/forecasts', name: 'forecasts', icon: Target },
    { href: '/calibration', name: 'calibration', icon: Crosshair },
    { href: '/watchlist', name: 'watchlist', icon: Eye },
    { href: '/portfolio', name: 'portfolio', icon: Briefcase },
    { href: '/files', name: 'files', icon: FileText },
    { href: '/data', name: 'data', icon: Database },
  ],
  [
    { href: '/overview', name: 'overview', icon: Activity },
    { href: '/traces', name: 'traces', icon: ListTree },
    { href: '/reviews', name: 'reviews', icon: Inbox },
    { href: '/evals', name: 'evals', icon: FlaskConical },
    { href: '/memory', name: 'memory', icon: Brain },
    { href: '/skills', name: 'skills', icon: BookOpen },
    { href: '/triggers', name: 'triggers', icon: AlarmClock },
    { href: '/settings', name: 'settings', icon: Settings },
  ],
] as const;

export function Sidebar() {
  const t = useTranslations('shell');
  const screen = `/${usePathname().split('/')[1]}`;
  const signOut = useMutation({
    mutationFn: () => request('/api/sign-out', { method: 'POST' }),
    onSuccess: () => location.assign('/sign-in'),
  });
  return (
    <nav aria-label={t('navigation')} className="flex h-full flex-col bg-sidebar">
      <div className="flex h-12 shrink-0 items-center px-4">
        <Logo />
      </div>
      {GROUPS.map((screens) => (
        <div key={screens[0].href} className="mx-2 grid grid-cols-2 gap-px border-b py-1">
          {screens.map(({ href, name, icon: Icon }) => (
            <Link
              key={href}
              href={href}
              prefetch={false}
              aria-current={screen === href ? 'page' : undefined}
              className="flex h-8 items-center gap-1.5 whitespace-nowrap rounded-md px-2 only:col-span-2 hover:bg-accent aria-[current]:bg-accent aria-[current]:font-medium"
            >
              <Icon className="text-muted-foreground" />
              {t(name)}
              {name === 'inbox' && <UnreadCount />}
              {name === 'reviews' && <WaitingCount />}
            </Link>
          ))}
        </div>
      ))}
      <SessionList />
      {signOut.error && <ErrorState error={signOut.error} className="m-2" />}
      <div className="flex justify-between border-t p-2">
        <Preferences />
        <IconButton label={t('signOut')} size="icon" onClick={() => signOut.mutate()}>
          <LogOut />
        </IconButton>
      </div>
    </nav>
  );
}
