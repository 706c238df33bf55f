import { atEnd, freshEnvironment } from './database';
import { startModelServer } from './model-server';
import { startProduct } from './product-process';

/** The built product on the database under test, with a scripted model, for the rest of the test file. */
export async function testProduct(flags = []) {
  const model = await startModelServer();
  atEnd(() => model.close());
  const env = { ...(await freshEnvironment()), FINBAYES_CUSTOM_BASE_URL: model.url, FINBAYES_MODEL: 'custom/scripted' };
  const product = await startProduct(env, flags);
  atEnd(() => product.close());
  return {
    model,
    product,
    send: (message, more = {}) => product.api('/runs', { message, ...more }),
    ended: ({ id }) => product.api(`/runs/${id}?wait=50`),
    eventsOf: async ({ id }) => (await product.api(`/runs/${id}/events?limit=500`)).items,
  };
}
