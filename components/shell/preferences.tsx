'use client';

import { Languages, type LucideIcon, SunMoon } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useLocale, useTranslations } from 'next-intl';
import { DropdownMenuRadioGroup, DropdownMenuRadioItem } from '@/components/ui/dropdown-menu';
import { IconButton } from '@/components/ui/icon-button';
import { LANGUAGES, LOCALE_COOKIE } from '@/i18n/locales';
import { Menu } from '../ui/menu';
import { THEME_COOKIE, THEMES } from './theme';

const YEAR_IN_SECONDS = 365 * 24 * 60 * 60;

/** Keeps a choice in a cookie, so that the server renders the page right the first time. */
export function usePreference() {
  const router = useRouter();
  return (cookie: string, value: string) => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP.
    document.cookie = `${cookie}=${value}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
    router.refresh();
  };
}

type Props = {
  label: string;
  icon: LucideIcon;
  cookie: string;
  current: () => string | undefined;
  choices: [string, string][];
};

function Choices({ cookie, current, choices }: Omit<Props, 'label' | 'icon'>) {
  const prefer = usePreference();
  return (
    <DropdownMenuRadioGroup value={current()} onValueChange={(value) => prefer(cookie, value)}>
      {choices.map(([value, name]) => (
        <DropdownMenuRadioItem key={value} value={value}>
          {name}
        </DropdownMenuRadioItem>
      ))}
    </DropdownMenuRadioGroup>
  );
}

function Preference({ label, icon: Icon, ...choices }: Props) {
  const trigger = (
    <IconButton label={label} size="icon">
      <Icon />
    </IconButton>
  );
  return (
    <Menu trigger={trigger}>
      <Choices {...choices} />
    </Menu>
  );
}

export function Preferences() {
  const t = useTranslations('shell');
  const locale = useLocale();
  return (
    <div className="flex">
      <Preference
        label={t('language')}
        icon={Languages}
        cookie={LOCALE_COOKIE}
        current={() => locale}
        choices={Object.entries(LANGUAGES)}
      />
      <Preference
        label={t('theme')}
        icon={SunMoon}
        cookie={THEME_COOKIE}
        current={() => document.documentElement.dataset.theme}
        choices={THEMES.map((theme) => [theme, t(`themes.${theme}`)])}
      />
    </div>
  );
}
