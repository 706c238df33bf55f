import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { ChoiceField, TextField } from '@/components/ui/fields';
import { ConnectForm } from './connect-form';

export function LocalServer() {
  const t = useTranslations('setup.server');
  const servers = {
    ollama: { name: 'Ollama', url: 'http://127.0.0.1:11434' },
    custom: { name: t('custom'), url: 'http://127.0.0.1:1234/v1' },
  };
  const [provider, setProvider] = useState<keyof typeof servers>('ollama');
  return (
    <div className="grid gap-3">
      <ChoiceField label={t('kind')} value={provider} options={servers} onChange={setProvider} />
      <ConnectForm key={provider} provider={provider}>
        <TextField label={t('url')} name="url" type="url" required defaultValue={servers[provider].url} />
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField label={t('model')} name="model" placeholder={t('modelHint')} />
          {/* Else a browser takes the two fields for a sign-in form, and fills in a saved password. */}
          <TextField label={t('apiKey')} name="apiKey" type="password" autoComplete="new-password" />
        </div>
      </ConnectForm>
    </div>
  );
}
