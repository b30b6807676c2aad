import type { ComponentChildren } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { CommandChoice } from '../../src/protocol.ts'
import { Icon } from '../icon.tsx'
import { isComposing } from '../parts.tsx'
import { useLoaded } from '../requests.ts'

/** A browser throws when its storage is full. */
const MAX_KEPT_CHARACTERS = 200_000

interface ComposerProps {
  /** What is typed is kept under this name, through a reload. */
  draftName: string
  placeholder: string
  /** Resolves to whether the text was taken. If not, it comes back. */
  onSend(text: string): Promise<boolean>
  /** A question has the focus meanwhile. */
  isAsking?: boolean
  /** Given while something runs. */
  onStop?: (() => void) | undefined
  loadCommands?(): Promise<CommandChoice[]>
  /** Shown beside the buttons. */
  children: ComponentChildren
}

export function Composer({ draftName, placeholder, onSend, isAsking, onStop, loadCommands, children }: ComposerProps) {
  const storageKey = `tackle.draft.${draftName}`
  const [text, setText] = useState(() => sessionStorage.getItem(storageKey) ?? '')
  const box = useRef<HTMLTextAreaElement>(null)
  const isCommand = /^\/\S*$/.test(text)
  const commands = useLoaded(async () => (isCommand && (await loadCommands?.())) || [], [isCommand]).value ?? []
  const matches = isCommand ? commands.filter(({ name }) => name.startsWith(text.slice(1))) : []

  useEffect(() => {
    if (!isAsking) box.current?.focus()
  }, [isAsking])
  useLayoutEffect(() => {
    box.current?.style.setProperty('height', 'auto')
    box.current?.style.setProperty('height', `${box.current.scrollHeight}px`)
    sessionStorage.setItem(storageKey, text.slice(0, MAX_KEPT_CHARACTERS))
  }, [text])

  async function send() {
    if (!text.trim()) return
    setText('')
    if (!(await onSend(text))) setText((typedSince) => (typedSince ? `${text}\n${typedSince}` : text))
  }

  function complete({ name }: CommandChoice) {
    setText(`/${name} `)
    box.current?.focus()
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event) || event.shiftKey) return
    const isWhole = matches.some(({ name }) => text === `/${name}`)
    if (matches[0] && (event.key === 'Tab' || (event.key === 'Enter' && !isWhole))) complete(matches[0])
    else if (event.key === 'Enter') void send()
    else if (event.key === 'Escape') onStop?.()
    else return
    event.preventDefault()
  }

  return (
    <div class="composer">
      {matches.map((command) => (
        <button type="button" class="suggestion" onClick={() => complete(command)}>
          <b>/{command.name}</b> {command.description}
        </button>
      ))}
      <textarea
        ref={box}
        rows={1}
        aria-label="Message"
        placeholder={placeholder}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div class="composer-bar">
        {children}
        {onStop && (
          <button type="button" class="round" aria-label="Stop" title="Stop (Esc)" onClick={onStop}>
            <Icon name="stop" />
          </button>
        )}
        <button type="button" class="round primary" aria-label="Send" disabled={!text.trim()} onClick={send}>
          <Icon name="send" />
        </button>
      </div>
    </div>
  )
}
