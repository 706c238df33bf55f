'use client';

import { useTranslations } from 'next-intl';
import { AttachButton, AttachedFiles } from '@/components/attachments/attachments';
import { useAttachments } from '@/components/attachments/use-attachments';
import { PageHeader } from '@/components/ui/page-header';
import { Screen } from '@/components/ui/screen';
import { FileEditor } from './file-editor';
import { FileList } from './file-list';

export function Files() {
  const t = useTranslations('files');
  const attachments = useAttachments('files');
  return (
    <Screen className="min-h-full" {...attachments.target}>
      <PageHeader title={t('title')} description={t('description')}>
        <FileEditor />
        <AttachButton add={attachments.add} labelled />
      </PageHeader>
      <AttachedFiles {...attachments} attached={[]} />
      <FileList />
    </Screen>
  );
}
