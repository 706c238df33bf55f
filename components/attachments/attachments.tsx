import { CircleAlert, FileText, LoaderCircle, Paperclip, Upload, X } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { type ReactNode, useRef } from 'react';
import { useServerWords } from '@/components/server-words';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { IconButton } from '@/components/ui/icon-button';
import type { Attachments } from './use-attachments';

/** An icon for the composer, or with `labelled` a page's button. */
export function AttachButton({ add, labelled }: Pick<Attachments, 'add'> & { labelled?: boolean }) {
  const t = useTranslations('files.attach');
  const input = useRef<HTMLInputElement>(null);
  const open = () => input.current?.click();
  return (
    <>
      {labelled ? (
        <Button onClick={open}>
          <Upload /> {t('upload')}
        </Button>
      ) : (
        <IconButton label={t('button')} size="icon" onClick={open}>
          <Paperclip />
        </IconButton>
      )}
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void add([...(target.files ?? [])]);
          // Or the same file could not be picked again.
          target.value = '';
        }}
      />
    </>
  );
}

function Chip({ name, onRemove, children }: { name: string; onRemove?: () => void; children: ReactNode }) {
  const t = useTranslations('files.attach');
  return (
    <li
      className={cn(
        'wrap-anywhere flex min-h-7 items-center gap-1.5 rounded-md bg-muted pl-2 text-xs',
        !onRemove && 'pr-2',
      )}
    >
      {children}
      {onRemove && (
        <Button variant="ghost" size="icon-sm" aria-label={t('remove', { name })} onClick={onRemove}>
          <X />
        </Button>
      )}
    </li>
  );
}

type Props = Pick<Attachments, 'attached' | 'uploads' | 'remove' | 'dismiss'> & { className?: string };

export function AttachedFiles({ attached, uploads, remove, dismiss, className }: Props) {
  const t = useTranslations('files.attach');
  const inWords = useServerWords();
  return (
    <ul aria-label={t('list')} aria-live="polite" className={cn('flex flex-wrap gap-1.5 empty:hidden', className)}>
      {attached.map((file) => {
        const name = file.path.replace('attachments/', '');
        return (
          <Chip key={file.id} name={name} onRemove={() => remove(file)}>
            <FileText className="text-muted-foreground" />
            <Link href={`/files/${file.id}`} prefetch={false} className="hover:underline">
              {name}
            </Link>
            {file.pages && <span className="text-muted-foreground">{t('pages', { count: file.pages })}</span>}
            {Boolean(file.blankPages) && <span>{t('blank', { count: file.blankPages ?? 0 })}</span>}
          </Chip>
        );
      })}
      {uploads.map(({ key, name, error }) => (
        <Chip key={key} name={name} onRemove={error && (() => dismiss(key))}>
          {error ? <CircleAlert className="text-destructive" /> : <LoaderCircle className="animate-spin" />}
          <span role={error && 'alert'} className="py-1">
            {error ? `${name}: ${inWords(error)}` : t('reading', { name })}
          </span>
        </Chip>
      ))}
    </ul>
  );
}
