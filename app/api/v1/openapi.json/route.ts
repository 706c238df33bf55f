import { readOpenApi } from '@/lib/channels/openapi/read';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'This document.' }, readOpenApi);
