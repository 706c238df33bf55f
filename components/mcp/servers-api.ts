import type { Json } from '@/components/api';
import type { ShownServer } from '@/lib/agent/mcp/mcp';

export const SERVERS = '/api/v1/mcp-servers';

export type Server = Json<ShownServer>;
