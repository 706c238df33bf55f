'use client';
import { LogOut } from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { SessionList } from '@/components/chat/session-list';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { UnreadCount, WaitingCount } from './counts';
import { Logo } from './logo';
import { Preferences } from './preferences';
import { GROUPS, screenAt } from './screens';
import { PaletteButton } from './shortcuts';
import { useSignOut } from './use-sign-out';

export function Sidebar() {
  const t = useTranslations('shell');
  const open = screenAt(usePathname());
  const signOut = useSignOut();
  return (
    <nav aria-label={t('navigation')} className="flex h-full flex-col bg-sidebar">
      <div className="flex h-12 shrink-0 items-center justify-between pr-2 pl-4">
        <Logo />
        <div className="max-md:hidden">
          <PaletteButton />
        </div>
      </div>
      {/* In pairs, so that the chats keep most of the height. */}
      {GROUPS.map((screens) => (
        <div key={screens[0]?.href} className="mx-2 grid grid-cols-2 gap-px border-b py-1">
          {screens.map(({ href, name, icon: Icon }) => (
            <Link
              key={href}
              href={href}
              prefetch={false}
              aria-current={open?.href === href ? 'page' : undefined}
              className="flex h-8 items-center gap-1.5 whitespace-nowrap rounded-md px-2 only:col-span-2 hover:bg-accent aria-[current]:bg-accent aria-[current]:font-medium"
            >
              <Icon className="text-muted-foreground" />
              {t(`screens.${name}`)}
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
