import { Command } from 'cmdk';
import { useTranslations } from 'next-intl';
import { useRef, useState } from 'react';
import { Dialog, DialogContent, DialogTitle } from '@/components/ui/dialog';
import { ErrorState } from '@/components/ui/error-state';
import { useNavigate } from '@/components/unsaved';
import { type Entry, useActions, useChats, usePages, useRuns, useSymbols } from './palette-entries';
import { useReturnFocus } from './use-return-focus';

type Props = { typed: string; setTyped(text: string): void; onClose(): void; onShortcuts(): void };

export function Palette({ typed, setTyped, onClose, onShortcuts }: Props) {
  const t = useTranslations('shell.palette');
  const navigate = useNavigate();
  const field = useRef<HTMLInputElement>(null);
  const q = typed.trim();
  const groups = [
    ['pages', usePages(q)],
    ['actions', useActions(q, onShortcuts)],
    ['chats', useChats(q)],
    ['runs', useRuns(q)],
    ['symbols', useSymbols(q)],
  ] as const;
  const entries = groups.flatMap(([, found]) => found.entries);
  const error = groups.find(([, found]) => found.error)?.[1].error;
  const isLoading = groups.some(([, found]) => found.isLoading);

  // The first entry is the choice, as results arrive, until the person moves to another.
  const [moved, setMoved] = useState<{ q: string; id: string }>();
  const chosen = entries.find(({ id }) => moved?.q === q && id === moved.id) ?? entries[0];

  function run({ to, stays }: Entry) {
    if (!stays) onClose();
    if (typeof to === 'string') navigate(to);
    else to();
  }

  return (
    <Dialog open onOpenChange={onClose}>
      <DialogContent
        aria-describedby={undefined}
        className="top-[8dvh] max-w-xl translate-y-0 gap-0 p-0"
        onOpenAutoFocus={(event) => {
          // Radix would select what was typed so far, and the next key would replace it.
          event.preventDefault();
          field.current?.focus();
        }}
        onCloseAutoFocus={useReturnFocus()}
      >
        <DialogTitle className="sr-only">{t('open')}</DialogTitle>
        <Command
          label={t('placeholder')}
          loop
          shouldFilter={false}
          vimBindings={false}
          value={chosen?.id ?? ''}
          onValueChange={(id) => setMoved(id === entries[0]?.id ? undefined : { q, id })}
        >
          <Command.Input
            ref={field}
            value={typed}
            onValueChange={setTyped}
            maxLength={100}
            placeholder={t('placeholder')}
            className="h-12 w-full border-b pr-11 pl-4 text-base outline-none placeholder:text-muted-foreground"
          />
          <Command.List label={t('results')} className="max-h-[min(26rem,60dvh)] scroll-py-8 overflow-y-auto p-1.5">
            {groups
              .filter(([, found]) => found.entries.length)
              .map(([name, found]) => (
                <Command.Group
                  key={name}
                  value={`${name} group`}
                  heading={<p className="px-2.5 pt-2 pb-1 text-muted-foreground text-xs">{t(name)}</p>}
                >
                  {found.entries.map((entry) => (
                    <Command.Item
                      key={entry.id}
                      value={entry.id}
                      onSelect={() => run(entry)}
                      className="flex h-9 cursor-default items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-accent"
                    >
                      <entry.icon className="text-muted-foreground" />
                      <span className="flex-1 truncate">{entry.text}</span>
                      <span className="max-w-1/2 truncate text-muted-foreground text-xs">{entry.note}</span>
                    </Command.Item>
                  ))}
                </Command.Group>
              ))}
          </Command.List>
        </Command>
        {error && <ErrorState error={error} className="m-2" />}
        <p role="status" className="border-t px-4 py-2 text-muted-foreground text-xs">
          {isLoading ? t('searching') : t('count', { count: entries.length })}
        </p>
      </DialogContent>
    </Dialog>
  );
}
