import { createInterface, emitKeypressEvents, type Key as Keypress } from 'node:readline'
import { PassThrough } from 'node:stream'
import { stripControls } from '@tackle/text'

/** How long an Esc may be the start of another key's code. */
const ESCAPE_MS = 50
/** Shift-Enter and Ctrl-Enter, in the terminals that tell them from Enter. */
const MODIFIED_ENTER = ['\x1b[13;2u', '\x1b[13;5u', '\x1b[27;2;13~', '\x1b[27;5;13~']

export interface Key {
  /** `text` for a typed character, `paste`, or a name such as `return`, `ctrl+a` or `alt+left`. */
  name: string
  text: string
}

/** Passes on each key, and each paste as one. Gives the function that stops it. */
export function listenToKeys(onKey: (key: Key) => void): () => void {
  const keys = new PassThrough()
  // readline takes its timeout only from an interface.
  emitKeypressEvents(keys, createInterface({ input: new PassThrough(), escapeCodeTimeout: ESCAPE_MS }))
  let pasted: string | undefined
  let isBurst = false
  keys.on('keypress', (text: string | undefined, { name, sequence = '', ctrl, meta }: Keypress) => {
    if (name === 'paste-start') pasted ??= ''
    else if (name === 'paste-end') {
      onKey({ name: 'paste', text: stripControls((pasted ?? '').replace(/\r\n?/g, '\n')) })
      pasted = undefined
    } else if (pasted !== undefined) pasted += sequence
    else if (text && !/\p{Cc}/u.test(text)) onKey({ name: isBurst ? 'paste' : 'text', text: stripControls(text) })
    else if (name === 'escape') onKey({ name, text: '' })
    else if (name) onKey({ name: `${ctrl ? 'ctrl+' : ''}${meta ? 'alt+' : ''}${name}`, text: '' })
  })

  const feed = (chunk: string) => {
    // Characters that come together were not pressed one by one: an input method sent them, or an unmarked paste.
    isBurst = /\P{Cc}{2}/u.test(chunk)
    const normal = MODIFIED_ENTER.reduce((text, code) => text.replaceAll(code, '\n'), chunk)
    keys.emit('data', normal)
  }
  process.stdin.setEncoding('utf8').on('data', feed).resume()
  return () => void process.stdin.off('data', feed).pause()
}
