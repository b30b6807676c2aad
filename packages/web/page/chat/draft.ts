import { useMemo, useState } from 'preact/hooks'

/** A browser throws when its storage is full. */
const MAX_KEPT_CHARACTERS = 200_000

export interface Attachment {
  /** The server's name for the upload. */
  id: string
  name: string
  size: number
}

/** A message in the making, with what has been chosen for it. */
export interface Draft {
  text: string
  files: Attachment[]
  preset?: string | undefined
  model?: string | undefined
  plans?: boolean | undefined
}

export type ChangeDraft = (change: (draft: Draft) => Partial<Draft>) => void

/** The draft of that name, which this tab keeps through a reload. */
export function useDraft(name: string): [Draft, ChangeDraft] {
  const key = `tackle.drafts.${name}`
  const kept = useMemo<{ draft: Draft }>(
    () => ({ draft: { text: '', files: [], ...JSON.parse(sessionStorage.getItem(key) ?? '{}') } }),
    [key],
  )
  const [, redraw] = useState(kept.draft)
  // Stored at once, since an upload or a send may end after the user has left the chat.
  const change: ChangeDraft = (changeOf) => {
    kept.draft = { ...kept.draft, ...changeOf(kept.draft) }
    sessionStorage.setItem(key, JSON.stringify({ ...kept.draft, text: kept.draft.text.slice(0, MAX_KEPT_CHARACTERS) }))
    redraw(kept.draft)
  }
  return [kept.draft, change]
}

/** Puts a text back before whatever has been typed since. */
export function withText(text: string, draft: Draft): Partial<Draft> {
  return { text: draft.text ? `${text}\n${draft.text}` : text }
}
