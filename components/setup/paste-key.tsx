import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { ChoiceField, TextField } from '@/components/ui/fields';
import { ConnectForm } from './connect-form';

const HOSTED = {
  anthropic: { name: 'Anthropic', keys: 'https://platform.claude.com/settings/keys' },
  openai: { name: 'OpenAI', keys: 'https://platform.openai.com/api-keys' },
  google: { name: 'Google', keys: 'https://aistudio.google.com/apikey' },
  deepseek: { name: 'DeepSeek', keys: 'https://platform.deepseek.com/api_keys' },
  openrouter: { name: 'OpenRouter', keys: 'https://openrouter.ai/settings/keys' },
};

export function PasteKey() {
  const t = useTranslations('setup.key');
  const [provider, setProvider] = useState<keyof typeof HOSTED>('anthropic');
  // Kept here, so that a key pasted before its provider is chosen stays.
  const [apiKey, setApiKey] = useState('');
  const { name, keys } = HOSTED[provider];
  const link = (
    <a href={keys} target="_blank" rel="noreferrer" className="text-primary text-xs hover:underline">
      {t('get', { provider: name })}
    </a>
  );
  return (
    <div className="grid gap-3" onReset={() => setApiKey('')}>
      <ChoiceField label={t('provider')} value={provider} options={HOSTED} onChange={setProvider} />
      <ConnectForm key={provider} provider={provider} aside={link}>
        <div className="grid gap-3 sm:grid-cols-[2fr_1fr]">
          <TextField
            label={t('apiKey')}
            name="apiKey"
            type="password"
            autoComplete="new-password"
            required
            value={apiKey}
            onChange={(event) => setApiKey(event.target.value)}
          />
          <TextField label={t('model')} name="model" placeholder={t('modelHint')} />
        </div>
      </ConnectForm>
    </div>
  );
}
