'use client';

import { Download, Printer, Share } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Button } from '@/components/ui/button';
import { DropdownMenuItem } from '@/components/ui/dropdown-menu';
import { Menu } from '@/components/ui/menu';

/** `showAll` brings in the earlier turns, which a chat leaves out until they are asked for. */
export function ExportMenu({ sessionId, showAll }: { sessionId: string; showAll(): Promise<void> }) {
  const t = useTranslations('answer');

  async function print() {
    await showAll();
    // The menu closes, and the turns that have just come are drawn.
    setTimeout(() => requestAnimationFrame(() => window.print()), 300);
  }

  const trigger = (
    <Button variant="ghost" size="sm" className="print:hidden">
      <Share />
      <span className="max-sm:sr-only">{t('export')}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger} align="end" className="print:hidden">
      <DropdownMenuItem asChild>
        <a href={`/api/v1/sessions/${sessionId}/export`} download>
          <Download />
          {t('markdown')}
        </a>
      </DropdownMenuItem>
      <DropdownMenuItem onSelect={print}>
        <Printer />
        {t('print')}
      </DropdownMenuItem>
    </Menu>
  );
}
