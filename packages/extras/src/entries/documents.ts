import type { Extra } from '../extra.ts'

export const documents: Extra = {
  about: 'the readers of PDF, Word, Excel and PowerPoint files',
  megabytes: 55,
  packages: () => ({
    fflate: '0.8.4',
    htmlparser2: '12.0.0',
    mammoth: '1.13.0',
    'pdfjs-dist': '4.10.38',
    'read-excel-file': '9.3.20',
  }),
  // PDF.js would bring a canvas, which only drawing needs.
  omitOptional: true,
}
