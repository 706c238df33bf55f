import { getTranslations } from 'next-intl/server';
import { OperationDetails } from '@/components/reference/operation';
import { Button } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { readOpenApi } from '@/lib/channels/openapi/read';

export async function generateMetadata() {
  return { title: (await getTranslations('shell.tabs'))('api') };
}

export default async function ApiPage() {
  const [t, { paths }] = [await getTranslations('accounts.api'), await readOpenApi()];
  const all = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ method, path, operation })),
  );
  return (
    <>
      <PageHeader title={t('title')} description={t('about')}>
        <Button asChild variant="outline">
          <a href="/api/v1/openapi.json">openapi.json</a>
        </Button>
      </PageHeader>
      {[...new Set(all.flatMap(({ operation }) => operation.tags))].map((tag) => (
        <section key={tag} className="divide-y">
          <h2 className="pb-1 font-medium">{tag}</h2>
          {all
            .filter(({ operation }) => operation.tags.includes(tag))
            .map((each) => (
              <OperationDetails key={each.operation.operationId} {...each} />
            ))}
        </section>
      ))}
    </>
  );
}
