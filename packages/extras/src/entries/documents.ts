import type { Extra } from '../extra.ts'

export const documents: Extra = {
  about: 'the readers of PDF and Word files',
  megabytes: 45,
  packages: () => ({ 'pdfjs-dist': '4.10.38' }),
}
