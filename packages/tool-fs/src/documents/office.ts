import { posix } from 'node:path'
import { importExtra } from '@tackle/extras'

type Markup = typeof import('htmlparser2')
type Node = ReturnType<Markup['parseDocument']>['children'][number]
type Element = Extract<Node, { attribs: unknown }>

const SLIDE_NUMBER = 'slidenum'

/** Headings and lists are marked as in Markdown, and a table's cells are parted by tabs. */
export async function* readWord(bytes: Uint8Array, home: string): AsyncGenerator<string> {
  const { default: mammoth } = await importExtra<{ default: typeof import('mammoth') }>('documents', 'mammoth', home)
  const { parseDocument } = await importExtra<Markup>('documents', 'htmlparser2', home)
  const convertImage = mammoth.images.imgElement(async () => ({ src: '' }))
  const { value } = await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, { convertImage })
  yield textOf(parseDocument(value).children, wordText).trimEnd()
}

export async function* readWorkbook(bytes: Uint8Array, home: string): AsyncGenerator<string> {
  const excel = await importExtra<typeof import('read-excel-file/node')>('documents', 'read-excel-file/node', home)
  const sheets = await excel.default(Buffer.from(bytes))
  for (const [i, { sheet, data }] of sheets.entries()) {
    yield `--- Sheet ${i + 1} of ${sheets.length}: ${sheet} (${data.length} rows) ---`
    for (const row of data) yield row.map(cellText).join('\t').trimEnd()
  }
}

export async function* readSlides(bytes: Uint8Array, home: string): AsyncGenerator<string> {
  const { unzipSync, strFromU8 } = await importExtra<typeof import('fflate')>('documents', 'fflate', home)
  const { parseDocument, DomUtils } = await importExtra<Markup>('documents', 'htmlparser2', home)
  const files = unzipSync(bytes, { filter: ({ name }) => /\.(?:xml|rels)$/.test(name) })
  const read = (path: string) => parseDocument(strFromU8(files[path] ?? new Uint8Array()), { xmlMode: true }).children
  const linksOf = (path: string) => {
    const { dir, base } = posix.parse(path)
    return DomUtils.getElementsByTagName('Relationship', read(`${dir}/_rels/${base}.rels`)).map(({ attribs }) => ({
      id: attribs.Id,
      type: attribs.Type ?? '',
      path: posix.resolve('/', dir, attribs.Target ?? '').slice(1),
    }))
  }

  // The names of the slides' files do not follow their order.
  const paths = new Map(linksOf('ppt/presentation.xml').map(({ id, path }) => [id, path]))
  const slides = DomUtils.getElementsByTagName('p:sldId', read('ppt/presentation.xml'))
  if (slides.length === 0) throw new Error('it lists no slides')
  for (const [i, { attribs }] of slides.entries()) {
    const path = paths.get(attribs['r:id']) ?? ''
    const notesPath = linksOf(path).find(({ type }) => type.endsWith('/notesSlide'))?.path
    const notes = notesPath && textOf(read(notesPath), slideText).trim()
    yield `--- Slide ${i + 1} of ${slides.length} ---`
    yield textOf(read(path), slideText).trim() || '[This slide has no text.]'
    if (notes) yield `Notes: ${notes}`
  }
}

/** `format` gives an element's text from that of its children. */
function textOf(nodes: Node[], format: (element: Element, inner: string) => string): string {
  const parts = nodes.map((node) => {
    if ('attribs' in node) return format(node, textOf(node.children, format))
    // Line breaks in the markup itself only lay it out.
    return node.nodeType === 3 && !/^\s*\n\s*$/.test(node.data) ? node.data : ''
  })
  return parts.join('')
}

function wordText({ name, attribs, parent }: Element, inner: string): string {
  const level = /^h([1-6])$/.exec(name)?.[1]
  if (level) return `${'#'.repeat(Number(level))} ${inner}\n`
  if (name === 'td' || name === 'th') return `${oneLine(inner)}\t`
  if (name === 'p' || name === 'tr') return `${inner.trimEnd()}\n`
  if (name === 'li') return `- ${inner.trimEnd().replaceAll('\n', '\n  ')}\n`
  if (name === 'ul' || name === 'ol') return parent && 'name' in parent && parent.name === 'li' ? `\n${inner}` : inner
  if (name === 'img') return attribs.alt ? `[image: ${attribs.alt}]` : '[image]'
  return name === 'br' ? '\n' : inner
}

function slideText({ name, attribs }: Element, inner: string): string {
  if (name === 'a:p' || name === 'a:tr') return inner.trim() && `${inner.trimEnd()}\n`
  if (name === 'a:tc') return `${oneLine(inner)}\t`
  // A fallback repeats its shape for older programs, and the others hold ids and names.
  const isHidden = ['mc:Fallback', 'a:tableStyleId', 'p:timing'].includes(name) || attribs.type === SLIDE_NUMBER
  if (isHidden) return ''
  return name === 'a:br' ? '\n' : inner
}

function cellText(cell: unknown): string {
  if (!(cell instanceof Date)) return oneLine(String(cell ?? ''))
  // A date is stored as a fraction of days, which can fall just short of the second.
  const rounded = new Date(Math.round(cell.getTime() / 1000) * 1000)
  const [day, time] = rounded.toISOString().slice(0, 19).split('T')
  if (rounded.getUTCFullYear() < 1900) return `${time}`
  return time === '00:00:00' ? `${day}` : `${day} ${time}`
}

function oneLine(text: string): string {
  return text.trim().replace(/[\t\r\n]+/g, ' ')
}
