import type { Extra } from '../extra.ts'

export const browser: Extra = {
  about: 'the browser driver',
  megabytes: 14,
  packages: () => ({ 'playwright-core': '1.66.1' }),
}
