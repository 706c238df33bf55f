'use client';

import { LogOut, Menu } from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { type MouseEvent, useState } from 'react';
import { SessionList } from '@/components/chat/session-list';
import { Button } from '@/components/ui/button';
import { Dialog, DialogContent, DialogTitle, DialogTrigger } from '@/components/ui/dialog';
import { ErrorState } from '@/components/ui/error-state';
import { IconButton } from '@/components/ui/icon-button';
import { UnreadCount, WaitingCount } from './counts';
import { Logo } from './logo';
import { Preferences } from './preferences';
import { GROUPS, screenAt } from './screens';
import { PaletteButton } from './shortcuts';
import { useSignOut } from './user';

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

/** The sidebar on a narrow screen. */
export function Drawer() {
  const t = useTranslations('shell');
  const [open, setOpen] = useState(false);
  function closeOnLink({ target }: MouseEvent) {
    if (target instanceof Element && target.closest('a')) setOpen(false);
  }
  return (
    <Dialog open={open} onOpenChange={setOpen}>
      <DialogTrigger asChild>
        <Button variant="ghost" size="icon" aria-label={t('openNavigation')}>
          <Menu />
        </Button>
      </DialogTrigger>
      <DialogContent
        aria-describedby={undefined}
        onClick={closeOnLink}
        // The first control that Radix would choose is the search field, which raises a phone's keyboard.
        onOpenAutoFocus={(event) => {
          event.preventDefault();
          if (event.target instanceof HTMLElement) event.target.focus();
        }}
        className="top-0 left-0 h-dvh max-h-none w-72 translate-0 rounded-none border-y-0 border-l-0 p-0"
      >
        <DialogTitle className="sr-only">{t('navigation')}</DialogTitle>
        <Sidebar />
      </DialogContent>
    </Dialog>
  );
}
