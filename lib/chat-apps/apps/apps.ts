import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import type { ChatApp } from '../app';
import { slack } from './slack';
import { telegram } from './telegram';

export const APPS = { telegram, slack };

export type AppName = keyof typeof APPS;

export const appParams = z.object({ name: z.enum(Object.keys(APPS) as AppName[]) });

export function appNamed(name: string): ChatApp {
  if (!Object.hasOwn(APPS, name)) throw new AppError('not_found', 'no_chat_app');
  return APPS[name as AppName];
}
