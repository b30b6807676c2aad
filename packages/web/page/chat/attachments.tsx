import { MAX_ATTACHMENT_BYTES, MAX_ATTACHMENTS } from '@tackle/runtime/attached-files'
import { useEffect, useRef, useState } from 'preact/hooks'
import { api } from '../api.ts'
import { formatSize, reveal } from '../format.ts'
import { Icon } from '../icon.tsx'
import { useAttempt } from '../requests.ts'
import { words } from '../words/files.ts'
import type { Attachment, ChangeDraft, Draft } from './draft.ts'

/** Adds files to a draft: those given to `attach`, and any that are dropped on the page. */
export function useAttachments(draft: Draft, change: ChangeDraft) {
  const [uploading, setUploading] = useState<File[]>([])
  const [isDragging, setDragging] = useState(false)
  const { attempt, error } = useAttempt()

  async function upload(file: File): Promise<void> {
    const { name, size } = file
    if (size > MAX_ATTACHMENT_BYTES) throw new Error(words.tooLarge(name, formatSize(MAX_ATTACHMENT_BYTES)))
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Error(words.unreadable(name))))
    const { id } = await api.upload(name, bytes)
    change(({ files }) => ({ files: [...files, { id, name, size }] }))
  }

  const attach = (files: File[]) =>
    attempt(async () => {
      if (draft.files.length + uploading.length + files.length > MAX_ATTACHMENTS) {
        throw new Error(words.tooMany(MAX_ATTACHMENTS))
      }
      setUploading((others) => [...others, ...files])
      const problems: string[] = []
      for (const file of files) {
        await upload(file).catch(({ message }: Error) => problems.push(message))
        setUploading((all) => all.filter((other) => other !== file))
      }
      if (problems.length > 0) throw new Error(problems.join('\n'))
    })

  function detach({ id }: Attachment): void {
    change(({ files }) => ({ files: files.filter((file) => file.id !== id) }))
    void attempt(() => api.deleteUpload(id))
  }

  useEffect(() => {
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      setDragging(event.type === 'dragover')
      if (event.type === 'drop') void attach([...event.dataTransfer.files])
    }
    const drawn = new AbortController()
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, onDrag, { signal: drawn.signal })
    }
    return () => drawn.abort()
  })

  return { attach, detach, uploading, isDragging, error }
}

interface AttachmentListProps {
  files: Attachment[]
  uploading: File[]
  onDetach(file: Attachment): void
}

export function AttachmentList({ files, uploading, onDetach }: AttachmentListProps) {
  if (files.length + uploading.length === 0) return null
  return (
    <ul class="attachments" aria-label={words.attachments}>
      {files.map((file) => (
        <li key={file.id}>
          <Icon name="file" />
          <span class="title">{reveal(file.name)}</span>
          <small>{formatSize(file.size)}</small>
          <button type="button" class="quiet" aria-label={words.detach(file.name)} onClick={() => onDetach(file)}>
            <Icon name="cross" />
          </button>
        </li>
      ))}
      {uploading.map(({ name }) => (
        <li>
          <Icon name="spinner" />
          <span class="title">{reveal(name)}</span>
        </li>
      ))}
    </ul>
  )
}

export function AttachButton({ onPick }: { onPick(files: File[]): void }) {
  const picker = useRef<HTMLInputElement>(null)
  function pick({ currentTarget }: { currentTarget: HTMLInputElement }) {
    onPick([...(currentTarget.files ?? [])])
    // So that the same file can be picked again.
    currentTarget.value = ''
  }
  return (
    <>
      <input ref={picker} type="file" multiple hidden onChange={pick} />
      <button type="button" class="quiet" title={words.attach} onClick={() => picker.current?.click()}>
        <Icon name="clip" />
      </button>
    </>
  )
}
