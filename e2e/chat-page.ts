import type { Page } from '@playwright/test';

export const composer = (page: Page) => page.getByRole('textbox', { name: 'Message', exact: true });

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

export const turns = (page: Page) => page.getByRole('article');

/** Sends a message, and waits until it is in the chat. */
export async function ask(page: Page, message: string) {
  await composer(page).fill(message);
  await composer(page).press('Enter');
  await turns(page).getByText(message, { exact: true }).first().waitFor();
}

/** A scripted reply that writes `first`, and `rest` only once the test releases it. */
export function heldReply(first: string, rest: string) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  async function* write() {
    yield first;
    await released;
    yield rest;
  }
  return { reply: () => ({ text: write() }), release };
}

export const sum = (expression: string) => ({ name: 'calculate', input: { expression } });
