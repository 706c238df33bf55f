'use client';

import { useTranslations } from 'next-intl';
import { type ReactNode, useState } from 'react';
import { api, type Json } from '@/components/api';
import { useChangeOf } from '@/components/queries';
import { Button } from '@/components/ui/button';
import { DialogFooter, TitledDialog } from '@/components/ui/dialog';
import { ErrorState } from '@/components/ui/error-state';
import { Textarea } from '@/components/ui/input';
import type { ShownServer } from '@/lib/agent/mcp/mcp';

export const SERVERS = '/api/v1/mcp-servers';

export type Server = Json<ShownServer>;

const EXAMPLE = {
  notes: { command: 'node', args: ['/path/to/server.js'], env: { API_KEY: '…' } },
  research: { url: 'https://example.com/mcp', headers: { Authorization: 'Bearer …' } },
};

const fileOf = (mcpServers: object) => JSON.stringify({ mcpServers }, null, 2);

function Form({ server, onSaved }: { server?: Server; onSaved(): void }) {
  const t = useTranslations('mcp');
  const [text, setText] = useState(server ? fileOf({ [server.name]: server.config ?? {} }) : '');
  function parsed(): object {
    try {
      return JSON.parse(text);
    } catch (error) {
      throw new Error(t('notJson', { cause: (error as Error).message }));
    }
  }
  const save = useChangeOf(SERVERS, async () =>
    api(SERVERS, { json: { ...parsed(), replace: server ? [server.name] : [] } }),
  );
  return (
    <>
      <Textarea
        aria-label={t('json')}
        value={text}
        onChange={(event) => setText(event.target.value)}
        placeholder={fileOf(EXAMPLE)}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        className="min-h-48 font-mono md:text-xs"
      />
      {save.error && <ErrorState error={save.error} />}
      <DialogFooter>
        <Button
          disabled={save.isPending || !text.trim()}
          onClick={() => save.mutate(undefined, { onSuccess: onSaved })}
        >
          {t(save.isPending ? 'connecting' : 'save')}
        </Button>
      </DialogFooter>
    </>
  );
}

/** Adds servers, or edits `server`. `children` is the button that opens it. */
export function ServerForm({ server, children }: { server?: Server; children: ReactNode }) {
  const t = useTranslations('mcp');
  const [open, setOpen] = useState(false);
  return (
    <TitledDialog
      open={open}
      onOpenChange={setOpen}
      trigger={children}
      title={server ? t('edit', { name: server.name }) : t('add')}
      description={t(server ? 'editHint' : 'addHint')}
      className="max-w-xl"
    >
      <Form server={server} onSaved={() => setOpen(false)} />
    </TitledDialog>
  );
}
