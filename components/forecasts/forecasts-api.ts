import { api, type Json } from '@/components/api';
import { useApi, useChangeOf } from '@/components/queries';
import type { ForecastDetail, ForecastItem } from '@/lib/forecasts/read';

export const FORECASTS = '/api/v1/forecasts';

export type Listed = Json<ForecastItem>;
export type Detail = Json<ForecastDetail>;

export const useForecast = (id: string) =>
  useApi<Detail>(`${FORECASTS}/${encodeURIComponent(id)}`, { queryKey: [FORECASTS, id] });

/** Posts to a path below the forecasts, and then reloads every view of them. */
export const useForecastChange = <Body, Result = unknown>(path: string) =>
  useChangeOf(FORECASTS, (json: Body) => api<Result>(`${FORECASTS}/${path}`, { method: 'POST', json }));
