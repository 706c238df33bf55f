import type { MessageKeys, Messages, NestedKeyOf } from 'next-intl';
import { getTranslations } from 'next-intl/server';

/** The `generateMetadata` of a page whose title is one message. */
export const pageTitle = (key: MessageKeys<Messages, NestedKeyOf<Messages>>) => async () => ({
  title: (await getTranslations())(key),
});
