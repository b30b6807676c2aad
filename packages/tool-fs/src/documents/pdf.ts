import { fileURLToPath } from 'node:url'
import { importExtra, resolveExtra } from '@tackle/extras'

type PdfJs = typeof import('pdfjs-dist')

export async function* readPdf(bytes: Uint8Array, home: string): AsyncGenerator<string> {
  const { getDocument } = await importExtra<PdfJs>('documents', 'pdfjs-dist/legacy/build/pdf.mjs', home)
  const manifest = resolveExtra('documents', 'pdfjs-dist/package.json', home)
  const folder = (name: string) => `${fileURLToPath(new URL(name, manifest))}/`
  const loading = getDocument({
    data: bytes,
    // Chinese, Japanese and Korean text often names a character map that the file does not hold.
    cMapUrl: folder('cmaps'),
    standardFontDataUrl: folder('standard_fonts'),
    isEvalSupported: false,
    verbosity: 0,
  })
  const pdf = await loading.promise
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number)
    const { items } = await page.getTextContent()
    const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('')
    page.cleanup()
    yield `--- Page ${number} of ${pdf.numPages} ---`
    yield text.trim() || '[This page has no text. It may be a scan, which needs OCR.]'
  }
}
