'use client';

import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { useRoleName } from '@/components/permissions/use-role-name';
import { useTree } from '@/components/traces/queries';
import { taskOf } from '@/components/traces/tree-table';
import { cut } from '@/lib/base/text';
import type { ChildRequest } from '@/lib/chat/calls';
import { ApprovalCard } from './approval-card';
import { gistOf } from './readable';
import { useToolLabel } from './use-tool-label';

export function ChildRequestCard({ rootId, request }: { rootId: string; request: ChildRequest }) {
  const t = useTranslations('chat.approval');
  const { runId, role, call, approval } = request;
  const label = useToolLabel()(call.name);
  const node = useTree(rootId).tree.find(({ id }) => id === runId);
  const name = [useRoleName()(role), node && taskOf(node)].filter(Boolean).join(' · ');
  const asker = (
    <p className="wrap-anywhere text-muted-foreground">
      {t('askedBy')}{' '}
      <Link href={`/traces/${runId}`} prefetch={false} className="text-foreground underline underline-offset-2">
        {name}
      </Link>
    </p>
  );
  return (
    <ApprovalCard call={call} approval={approval} asker={asker}>
      <div className="space-y-0.5 rounded-lg border bg-muted/40 px-3 py-2">
        <p className="truncate text-muted-foreground">
          <span className="mr-1 font-medium text-foreground">{label}</span> {cut(gistOf(call.input), 300)}
        </p>
        {asker}
      </div>
    </ApprovalCard>
  );
}
