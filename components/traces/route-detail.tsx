import { useTranslations } from 'next-intl';
import type { Route } from '@/db/schema/log';
import { Hint, Section } from './section';

/** Why a message took its route, with the Router's own words or its error. */
export function useRouteReason(): (route: Route) => string {
  const t = useTranslations('traces.route.cause');
  return ({ cause, confidence = 0, reason }) => [t(cause, { confidence }), reason].filter(Boolean).join(' ');
}

export function RouteDetail({ route }: { route: Route }) {
  const t = useTranslations('traces.route');
  const reasonOf = useRouteReason();
  return (
    <Section name="route">
      <p className="wrap-anywhere">
        <span className="mr-1 font-medium">{t(route.route)}</span> {reasonOf(route)}
      </p>
      {route.axes?.length ? <Hint>{t('axes', { axes: route.axes.join(' · ') })}</Hint> : null}
      {route.outcome && <Hint>{t(`outcome.${route.outcome}`)}</Hint>}
    </Section>
  );
}
