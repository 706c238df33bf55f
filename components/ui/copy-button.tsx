'use client';

import { useMutation } from '@tanstack/react-query';
import { Check, Copy, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { IconButton } from './icon-button';

const ICONS = { idle: Copy, pending: Copy, success: Check, error: X };

export function CopyButton({ text, label, className }: { text: string; label?: string; className?: string }) {
  const t = useTranslations('ui');
  const copy = useMutation({
    mutationFn: () => navigator.clipboard.writeText(text),
    onSettled: () => void setTimeout(() => copy.reset(), 2000),
  });
  const Icon = ICONS[copy.status];
  const resting = label ?? t('copy');
  const labels = { idle: resting, pending: resting, success: t('copied'), error: t('copyFailed') };
  return (
    <IconButton label={labels[copy.status]} className={className} onClick={() => copy.mutate()}>
      <Icon />
    </IconButton>
  );
}
