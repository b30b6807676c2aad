import { parentPort, workerData } from 'node:worker_threads'
import type { DocumentKind, Extracted, Job, Reader } from './job.ts'
import { readSlides, readWord, readWorkbook } from './office.ts'
import { readPdf } from './pdf.ts'

const READERS: Record<DocumentKind, Reader> = { pdf: readPdf, docx: readWord, xlsx: readWorkbook, pptx: readSlides }

async function extract({ kind, bytes, home, maxLines }: Job): Promise<Extracted> {
  const lines: string[] = []
  for await (const part of READERS[kind](bytes, home)) {
    for (const line of part.split(/\r\n?|\n/)) {
      if (lines.length > maxLines) return { text: `${lines.join('\n')}\n`, isWhole: false }
      lines.push(line)
    }
  }
  return { text: lines.join('\n'), isWhole: true }
}

parentPort?.postMessage(await extract(workerData))
