'use client';

import { ChevronDown, ClipboardCheck, Sparkles, Telescope, Zap } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuRadioGroup,
  DropdownMenuRadioItem,
  DropdownMenuTrigger,
} from '@/components/ui/dropdown-menu';
import { MODES, type Mode } from './use-run-options';

const ICONS = { auto: <Sparkles />, quick: <Zap />, research: <Telescope />, plan: <ClipboardCheck /> };

export function ModePicker({ mode, onChange }: { mode: Mode; onChange(mode: string): void }) {
  const t = useTranslations('chat.mode');
  const name = t(`${mode}.name`);
  return (
    <DropdownMenu>
      <DropdownMenuTrigger asChild>
        <Button
          variant="ghost"
          size="sm"
          aria-label={t('label', { name })}
          className={cn(mode !== 'auto' && 'bg-primary/10 text-primary')}
        >
          {ICONS[mode]}
          {name}
          <ChevronDown className="max-sm:hidden" />
        </Button>
      </DropdownMenuTrigger>
      <DropdownMenuContent align="start" className="w-80">
        <DropdownMenuRadioGroup value={mode} onValueChange={onChange}>
          {MODES.map((each) => (
            <DropdownMenuRadioItem key={each} value={each}>
              {ICONS[each]}
              <span>
                {t(`${each}.name`)} <span className="block text-muted-foreground text-xs">{t(`${each}.hint`)}</span>
              </span>
            </DropdownMenuRadioItem>
          ))}
        </DropdownMenuRadioGroup>
      </DropdownMenuContent>
    </DropdownMenu>
  );
}
