'use client';

import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { useUser } from './user';

const TABS = [
  { href: '/settings', name: 'models', role: 'admin' },
  { href: '/settings/account', name: 'account' },
  { href: '/settings/chat-apps', name: 'chatApps' },
  { href: '/settings/team', name: 'team', role: 'admin' },
  { href: '/settings/permissions', name: 'permissions', role: 'admin' },
  { href: '/settings/mcp', name: 'mcp', role: 'admin' },
  { href: '/settings/audit', name: 'audit', role: 'admin' },
  { href: '/settings/api', name: 'api' },
] as const;

export function SettingsTabs() {
  const t = useTranslations('shell');
  const [path, user] = [usePathname(), useUser()];
  return (
    <nav aria-label={t('settings')} className="flex gap-1 overflow-x-auto border-b px-3 py-2 md:px-5">
      {TABS.filter((tab) => !('role' in tab) || tab.role === user.role).map(({ href, name }) => (
        <Link
          key={href}
          href={href}
          prefetch={false}
          aria-current={path === href ? 'page' : undefined}
          className="whitespace-nowrap rounded-md px-2.5 py-1.5 text-muted-foreground hover:bg-accent aria-[current]:bg-accent aria-[current]:font-medium aria-[current]:text-foreground"
        >
          {t(`tabs.${name}`)}
        </Link>
      ))}
    </nav>
  );
}
