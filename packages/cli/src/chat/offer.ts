import { listenToKeys } from './keyboard.ts'
import { wrap } from './layout.ts'
import { Screen } from './screen.ts'
import { inert, style } from './style.ts'

interface Option<Choice> {
  choice: Choice
  /** The first is shown. A capital has to be typed as one. */
  keys: readonly string[]
  label: string
}

const QUIT = { choice: 'quit', keys: ['q', 'escape', 'ctrl+c', 'ctrl+d'], label: 'quit' } as const

const WAYS_IN = [
  { choice: 'setup', keys: ['s', 'return'], label: 'set up a model' },
  { choice: 'demo', keys: ['d'], label: 'watch the demo, which needs no key' },
] as const

/** Asks what to do about there being no model to chat with. */
export function offerWayIn(problem: string, signal: AbortSignal): Promise<'setup' | 'demo' | 'quit'> {
  return offer(inert(problem), WAYS_IN, signal)
}

/** Prints `text`, which must be free of control codes, and waits for the key of an option or of quitting. */
export async function offer<Choice>(
  text: string,
  given: readonly Option<Choice>[],
  signal: AbortSignal,
): Promise<Choice | 'quit'> {
  const options: Option<Choice | 'quit'>[] = [...given, QUIT]
  const screen = new Screen(() => {
    const choices = options.map(({ keys, label }) => `  ${style.bold(style.cyan(`[${keys[0]}]`))} ${label}`)
    const rows = ['', ...choices, '', style.cyan('›')]
    return { rows, cursor: { row: rows.length - 1, column: 2 } }
  })
  screen.print(wrap(text, screen.width))
  screen.open()
  let stopKeys = () => {}
  const choice = await new Promise<Choice | 'quit'>((resolve) => {
    signal.addEventListener('abort', () => resolve('quit'))
    stopKeys = listenToKeys((key) => {
      const names = key.name === 'text' ? [key.text, key.text.toLowerCase()] : [key.name]
      const picked = options.find(({ keys }) => names.some((name) => keys.includes(name)))
      if (picked) resolve(picked.choice)
    })
  })
  stopKeys()
  screen.close()
  return choice
}
