'use client';

import { CalendarClock } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Popover } from 'radix-ui';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { PANEL } from '@/components/ui/floating';
import { Input } from '@/components/ui/input';

/** The as-of date of a chat that has not begun. An empty day is the present. */
export function DatePicker({ day, onChange }: { day?: string; onChange(day: string): void }) {
  const t = useTranslations('chat.asOf');
  const [open, setOpen] = useState(false);
  function choose(chosen: string) {
    onChange(chosen);
    setOpen(false);
  }
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button variant="ghost" size="sm" className={cn(day && 'bg-warning/10 text-warning')}>
          <CalendarClock />
          <span className="max-sm:sr-only">{day ? t('day', { day }) : t('pick')}</span>
          <span aria-hidden className="empty:hidden sm:hidden">
            {day}
          </span>
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          align="start"
          sideOffset={4}
          collisionPadding={8}
          aria-label={t('pick')}
          className={cn(PANEL, 'w-72 p-3 outline-none')}
        >
          <form action={(form) => choose(String(form.get('day')))} className="space-y-2">
            <Input
              required
              type="date"
              name="day"
              aria-label={t('field')}
              defaultValue={day}
              min="1900-01-01"
              max={new Date().toISOString().slice(0, 10)}
            />
            <p className="text-muted-foreground text-xs">{t('hint')}</p>
            <div className="flex justify-end gap-2">
              <Button variant="outline" size="sm" onClick={() => choose('')}>
                {t('present')}
              </Button>
              <Button type="submit" size="sm">
                {t('set')}
              </Button>
            </div>
          </form>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
