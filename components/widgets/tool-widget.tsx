'use client';

import type { ComponentType } from 'react';
import { BaseRateWidget, BeliefWidget } from '@/components/forecasts/belief-widgets';
import { ForecastWidget } from '@/components/forecasts/forecast-card';
import { PriceHistoryWidget } from './price-history';
import { QuoteWidget } from './quote';
import { HistoryWidget, PageWidget, WebResultsWidget } from './sources';
import { SymbolsWidget } from './symbols';

const WIDGETS: Record<string, ComponentType<{ output: never }>> = {
  base_rate: BaseRateWidget,
  fetch_page: PageWidget,
  price_history: PriceHistoryWidget,
  quote: QuoteWidget,
  record_forecast: ForecastWidget,
  search_history: HistoryWidget,
  search_symbols: SymbolsWidget,
  update_belief: BeliefWidget,
  update_forecast: ForecastWidget,
  web_search: WebResultsWidget,
};

/** A tool's output as people see it, or nothing for a tool that has no widget. */
export function ToolWidget({ name, output }: { name: string; output: unknown }) {
  const Widget = Object.hasOwn(WIDGETS, name) ? WIDGETS[name] : undefined;
  // The log holds what the tool of this name returned, which is the type that its widget asks for.
  return Widget && output ? <Widget output={output as never} /> : null;
}
