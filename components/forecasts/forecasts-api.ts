import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { api, type Json } from '@/components/api';
import type { ForecastDetail, ForecastItem } from '@/lib/forecasts/read';

export const FORECASTS = '/api/v1/forecasts';

export type Listed = Json<ForecastItem>;
export type Detail = Json<ForecastDetail>;

export const useForecast = (id: string) =>
  useQuery({ queryKey: [FORECASTS, id], queryFn: () => api<Detail>(`${FORECASTS}/${encodeURIComponent(id)}`) });

/** Posts to a path below the forecasts, and then reloads every view of them. */
export function useForecastChange<Body, Result = unknown>(path: string) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (json: Body) => api<Result>(`${FORECASTS}/${path}`, { method: 'POST', json }),
    onSettled: () => client.invalidateQueries({ queryKey: [FORECASTS] }),
  });
}
