import type { ComponentChildren } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Message } from '../api.ts'
import { reveal } from '../format.ts'
import { Icon } from '../icon.tsx'
import { isComposing, Problem } from '../parts.tsx'
import { SettledButton } from '../settled-button.tsx'
import { words } from '../words/chat.ts'
import { AttachButton, AttachmentList, useAttachments } from './attachments.tsx'
import { type ChangeDraft, type Draft, withText } from './draft.ts'
import { type Suggestion, type SuggestionSources, useSuggestions } from './suggestions.ts'

interface ComposerProps extends SuggestionSources {
  draft: Draft
  onChange: ChangeDraft
  placeholder: string
  /** Resolves to whether the message was taken. If not, it comes back. */
  onSend(message: Message): Promise<boolean>
  /** A question has the focus meanwhile. */
  isAsking?: boolean
  /** Given while something runs. */
  onStop?: (() => void) | undefined
  /** Shown beside the buttons. */
  children: ComponentChildren
}

export function Composer(props: ComposerProps) {
  const { draft, onChange, placeholder, onSend, isAsking, onStop, children } = props
  const { text, files } = draft
  const box = useRef<HTMLTextAreaElement>(null)
  /** Where the user last typed. Without it nothing is suggested. */
  const [caret, setCaret] = useState<number>()
  const [selected, setSelected] = useState(0)
  const typed = text.slice(0, caret ?? 0)
  const suggestions = useSuggestions(typed, props)
  const { attach, detach, uploading, isDragging, error } = useAttachments(draft, onChange)
  const canSend = uploading.length === 0 && (text.trim() !== '' || files.length > 0)

  useEffect(() => {
    if (!isAsking) box.current?.focus()
  }, [isAsking])
  useLayoutEffect(() => {
    box.current?.style.setProperty('height', 'auto')
    box.current?.style.setProperty('height', `${box.current.scrollHeight}px`)
  }, [text])

  async function send() {
    if (!canSend) return
    setCaret(undefined)
    onChange(() => ({ text: '', files: [] }))
    if (await onSend({ text, files: files.map(({ id }) => id) })) return
    onChange((since) => ({ ...withText(text, since), files: [...files, ...since.files] }))
  }

  function onInput({ value, selectionStart }: HTMLTextAreaElement) {
    onChange(() => ({ text: value }))
    setCaret(selectionStart)
    setSelected(0)
  }

  function complete({ completed }: Suggestion) {
    if (!box.current) return
    box.current.setRangeText(completed, 0, typed.length, 'end')
    box.current.focus()
    onInput(box.current)
  }

  /** Gives whether the key was for the list. */
  function steer(key: string, suggestion: Suggestion): boolean {
    const isWhole = suggestions.some(({ completed }) => completed.trimEnd() === typed)
    const { length } = suggestions
    if (key === 'Tab' || (key === 'Enter' && (selected > 0 || !isWhole))) complete(suggestion)
    else if (key === 'ArrowDown') setSelected((selected + 1) % length)
    else if (key === 'ArrowUp') setSelected((selected + length - 1) % length)
    else if (key === 'Escape') setCaret(undefined)
    else return false
    return true
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event) || event.shiftKey) return
    const suggestion = suggestions[selected]
    if (suggestion && steer(event.key, suggestion)) return event.preventDefault()
    if (event.key === 'Enter') void send()
    else if (event.key === 'Escape') onStop?.()
    else return
    event.preventDefault()
  }

  function onPaste(event: ClipboardEvent) {
    const { files = [], types = [] } = event.clipboardData ?? {}
    // Text that is copied from Word or Excel comes with a picture of itself.
    if (files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return
    event.preventDefault()
    void attach([...files])
  }

  return (
    <div class={isDragging ? 'composer takes-drop' : 'composer'}>
      <Problem text={error?.message} />
      <SuggestionList suggestions={suggestions} selected={selected} onPick={complete} />
      <AttachmentList files={files} uploading={uploading} onDetach={detach} />
      <textarea
        ref={box}
        rows={1}
        aria-label={words.message}
        placeholder={placeholder}
        value={text}
        onInput={({ currentTarget }) => onInput(currentTarget)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
      <div class="composer-bar">
        <AttachButton onPick={attach} />
        {children}
        {onStop && (
          <SettledButton class="round" aria-label={words.stop} title={words.stopHint} onClick={onStop}>
            <Icon name="stop" />
          </SettledButton>
        )}
        <button type="button" class="round primary" aria-label={words.send} disabled={!canSend} onClick={send}>
          <Icon name="send" />
        </button>
      </div>
    </div>
  )
}

interface SuggestionListProps {
  suggestions: Suggestion[]
  selected: number
  onPick(suggestion: Suggestion): void
}

function SuggestionList({ suggestions, selected, onPick }: SuggestionListProps) {
  const list = useRef<HTMLFieldSetElement>(null)
  useLayoutEffect(() => {
    list.current?.children[selected]?.scrollIntoView({ block: 'nearest' })
  }, [selected])
  if (suggestions.length === 0) return null
  return (
    <fieldset class="suggestions" aria-label={words.suggestions} ref={list}>
      {suggestions.map((suggestion, index) => (
        <button type="button" class="suggestion" aria-current={index === selected} onClick={() => onPick(suggestion)}>
          <b>{reveal(suggestion.label)}</b> {suggestion.detail}
        </button>
      ))}
    </fieldset>
  )
}
