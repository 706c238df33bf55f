'use client';

import { Download } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { Button } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { Screen } from '@/components/ui/screen';
import { Tabs, TabsContent, TabsList, TabsTrigger } from '@/components/ui/tabs';
import { Archive } from './archive';
import { Facts } from './facts';
import { MEMORIES } from './memory-api';

const VIEW = parseAsStringLiteral(['facts', 'archive']).withDefault('facts');

export function Memory() {
  const t = useTranslations('memory');
  const [view, setView] = useQueryState('view', VIEW);
  return (
    <Screen>
      <PageHeader title={t('title')} description={t('description')}>
        <Button variant="outline" asChild>
          <a href={`${MEMORIES}/export`} download>
            <Download />
            {t('export')}
          </a>
        </Button>
      </PageHeader>
      <Tabs value={view} onValueChange={(chosen) => setView(VIEW.parse(chosen))}>
        <TabsList>
          <TabsTrigger value="facts">{t('facts')}</TabsTrigger>
          <TabsTrigger value="archive">{t('archive.title')}</TabsTrigger>
        </TabsList>
        <TabsContent value="facts" className="space-y-4">
          <Facts />
        </TabsContent>
        <TabsContent value="archive" className="space-y-3">
          <Archive />
        </TabsContent>
      </Tabs>
    </Screen>
  );
}
