import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { sentence } from './format.ts'
import { Icon } from './icon.tsx'

const COPIED_MS = 1500

export function Problem({ text }: { text: string | undefined }) {
  if (!text) return null
  return (
    <div class="callout problem" role="alert">
      <Icon name="alert" />
      <p>{sentence(text)}</p>
    </div>
  )
}

export function Warning({ children }: { children: ComponentChildren }) {
  return (
    <div class="callout warning" role="status">
      <Icon name="alert" />
      {children}
    </div>
  )
}

/** What an action has to say, until it is dismissed. */
export function Output({ text, onDismiss }: { text: string; onDismiss(): void }) {
  if (!text) return null
  return (
    <div class="callout output" role="status">
      <p>{text}</p>
      <button type="button" class="quiet" aria-label="Dismiss" onClick={onDismiss}>
        <Icon name="cross" />
      </button>
    </div>
  )
}

interface FoldProps {
  summary: ComponentChildren
  /** How it is until the user opens or closes it. */
  startsOpen?: boolean
  class?: string
  /** Called only while it is open, which keeps a long session cheap. */
  children(): ComponentChildren
}

export function Fold({ summary, startsOpen = false, class: name = '', children }: FoldProps) {
  const [chosen, setChosen] = useState<boolean>()
  const isOpen = chosen ?? startsOpen
  return (
    <div class={`fold ${name}`}>
      <button type="button" class="fold-summary" aria-expanded={isOpen} onClick={() => setChosen(!isOpen)}>
        {summary}
        <Icon name="chevron" />
      </button>
      {isOpen && <div class="fold-body">{children()}</div>}
    </div>
  )
}

export function CopyButton({ text }: { text: string }) {
  const [isCopied, setCopied] = useState(false)
  async function copy() {
    await navigator.clipboard.writeText(text)
    setCopied(true)
    setTimeout(() => setCopied(false), COPIED_MS)
  }
  return (
    <button type="button" class="quiet" aria-label={isCopied ? 'Copied' : 'Copy'} title="Copy" onClick={copy}>
      <Icon name={isCopied ? 'check' : 'copy'} />
    </button>
  )
}

/** Draws the start of a long list, and the rest on request. */
export function Capped<T>(props: { items: T[]; limit: number; children(items: T[]): ComponentChildren }) {
  const { items, limit, children } = props
  const [showsAll, setShowsAll] = useState(false)
  if (showsAll || items.length <= limit) return <>{children(items)}</>
  return (
    <>
      {children(items.slice(0, limit))}
      <button type="button" class="more" onClick={() => setShowsAll(true)}>
        Show {(items.length - limit).toLocaleString('en')} more
      </button>
    </>
  )
}

/** Safari ends a composition before the Enter that confirmed it, and marks that key only by this code. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229
}
