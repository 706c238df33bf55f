import type { Locator, Page } from '@playwright/test';

/** Without the marks that open a chat's first run, which depend on the skills and memories at hand. */
export const rows = (page: Page) =>
  page
    .getByRole('listbox', { name: 'Waterfall' })
    .getByRole('option')
    .filter({ hasNotText: /^(Skills|Memory) listed/ });

export const selected = (page: Page) => page.getByRole('option', { selected: true });

export const detail = (page: Page) => page.getByRole('region', { name: 'Selected span' });

export const status = (page: Page) => page.locator('main header').getByRole('status');

export const metric = (scope: Page | Locator, name: string) => scope.locator(`dt:text-is("${name}") + dd`);
