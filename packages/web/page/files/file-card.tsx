import type { ComponentChild } from 'preact'
import { useState } from 'preact/hooks'
import type { OfferedFile } from '../../src/protocol.ts'
import { api } from '../api.ts'
import { Highlighted } from '../cards/highlight.tsx'
import { Dialog } from '../dialog.tsx'
import { baseName, formatSize, reveal } from '../format.ts'
import { Icon } from '../icon.tsx'
import { Problem } from '../parts.tsx'
import { useAttempt, useLoaded } from '../requests.ts'
import { words } from '../words/files.ts'

const IMAGE = /\.(png|jpe?g|gif|webp|svg)$/i
/** Long enough for any browser to have begun the download. */
const KEEP_BLOB_MS = 60_000

interface FileProps {
  sessionId: string
  path: string
}

export function FileCard({ sessionId, file: { path, size } }: { sessionId: string; file: OfferedFile }) {
  const [isOpen, setOpen] = useState(IMAGE.test(path))
  const { attempt, error, isPending } = useAttempt()
  return (
    <li class={isOpen ? 'file-card open' : 'file-card'}>
      <div class="file-head">
        <button
          type="button"
          class="fold-summary"
          aria-label={words.preview(path)}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon name="file" />
          <span class="title">{reveal(path)}</span>
          <small>{formatSize(size)}</small>
          <Icon name="chevron" />
        </button>
        <button
          type="button"
          class="quiet"
          disabled={isPending}
          onClick={() => attempt(() => download({ sessionId, path }))}
        >
          <Icon name="download" /> {words.download}
        </button>
      </div>
      <Problem text={error?.message} />
      {isOpen && <Preview sessionId={sessionId} path={path} />}
    </li>
  )
}

/** A reply's link to a file. */
export function FileLink({ label, ...file }: FileProps & { label: ComponentChild }) {
  const [isOpen, setOpen] = useState(false)
  const action = { label: words.download, run: () => download(file) }
  return (
    <>
      <button type="button" class="file-link" title={file.path} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog title={reveal(file.path)} action={action} onClose={() => setOpen(false)}>
          <Preview {...file} />
        </Dialog>
      )}
    </>
  )
}

/** A page is shown as its source, and a picture through a data URL, which has no origin even in a tab of its own. */
function Preview({ sessionId, path }: FileProps) {
  const { value: preview, error } = useLoaded(() => api.preview(sessionId, path), [path])
  return (
    <div class="preview">
      {error && <p class="aside">{error.message}</p>}
      {preview?.type === 'image' && <img alt={path} src={`data:${preview.mimeType};base64,${preview.data}`} />}
      {preview?.type === 'text' && (
        <pre>
          <Highlighted text={reveal(preview.text.replaceAll('\r\n', '\n'))} language={path.split('.').at(-1)} />
        </pre>
      )}
      {preview?.type === 'text' && preview.isCut && <p class="aside">{words.cut}</p>}
    </div>
  )
}

async function download({ sessionId, path }: FileProps): Promise<void> {
  const href = URL.createObjectURL(await api.download(sessionId, path))
  Object.assign(document.createElement('a'), { href, download: baseName(path) }).click()
  setTimeout(() => URL.revokeObjectURL(href), KEEP_BLOB_MS)
}
