import type { ReactNode } from 'react';
import { ScreenTabs } from '@/components/shell/screen-tabs';
import { Screen } from '@/components/ui/screen';

export default function SettingsLayout({ children }: { children: ReactNode }) {
  return (
    <Screen className="space-y-6 pt-2 md:pt-3">
      <ScreenTabs />
      {children}
    </Screen>
  );
}
