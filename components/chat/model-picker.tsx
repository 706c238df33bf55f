'use client';

import { ChevronDown } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Fragment } from 'react';
import { Button } from '@/components/ui/button';
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuLabel,
  DropdownMenuRadioGroup,
  DropdownMenuRadioItem,
  DropdownMenuTrigger,
} from '@/components/ui/dropdown-menu';
import { useModel } from './use-model';

export function ModelPicker() {
  const t = useTranslations('chat');
  const { models, current, pick } = useModel();
  if (!current) return null;
  const name = models.find(({ id }) => id === current)?.name ?? current;
  return (
    <DropdownMenu>
      <DropdownMenuTrigger asChild>
        <Button variant="ghost" size="sm" className="min-w-0 shrink" aria-label={t('model', { name })}>
          <span className="truncate">{name}</span>
          <ChevronDown />
        </Button>
      </DropdownMenuTrigger>
      <DropdownMenuContent align="start">
        <DropdownMenuRadioGroup value={current} onValueChange={pick}>
          {models.map(({ id, provider, name }, index) => (
            <Fragment key={id}>
              {provider !== models[index - 1]?.provider && <DropdownMenuLabel>{provider}</DropdownMenuLabel>}
              <DropdownMenuRadioItem value={id}>{name}</DropdownMenuRadioItem>
            </Fragment>
          ))}
        </DropdownMenuRadioGroup>
      </DropdownMenuContent>
    </DropdownMenu>
  );
}
