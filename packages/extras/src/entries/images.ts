import type { Extra } from '../extra.ts'

export const images: Extra = {
  about: 'image scaling',
  megabytes: 20,
  packages: () => ({ sharp: '0.35.6' }),
}
