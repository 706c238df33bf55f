'use client';

import { Menu } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { type MouseEvent, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogContent, DialogTitle, DialogTrigger } from '@/components/ui/dialog';
import { Sidebar } from './sidebar';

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
