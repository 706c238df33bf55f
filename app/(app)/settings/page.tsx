import { useTranslations } from 'next-intl';
import { getTranslations } from 'next-intl/server';
import { AddModel } from '@/components/setup/add-model';
import { DefaultModel } from '@/components/setup/default-model';
import { ProviderList } from '@/components/setup/provider-list';
import { SecContactForm } from '@/components/setup/sec-contact';
import { PageHeader } from '@/components/ui/page-header';

const SECTIONS = [
  ['default', DefaultModel],
  ['providers', ProviderList],
  ['add', AddModel],
  ['sec', SecContactForm],
] as const;

export async function generateMetadata() {
  const t = await getTranslations('setup.settings');
  return { title: t('title') };
}

export default function SettingsPage() {
  const t = useTranslations('setup.settings');
  return (
    <div className="mx-auto max-w-2xl space-y-6 p-4 md:p-6">
      <PageHeader title={t('title')} description={t('about')} />
      {SECTIONS.map(([name, Content]) => (
        <section key={name} className="space-y-2">
          <h2 className="font-medium">{t(name)}</h2>
          <Content />
        </section>
      ))}
    </div>
  );
}
