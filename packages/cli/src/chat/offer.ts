import { listenToKeys } from './keyboard.ts'
import { wrap } from './layout.ts'
import { GuardedPrompt } from './prompt.ts'
import { NO_FRAME, Screen } from './screen.ts'
import { inert, style } from './style.ts'

/** The choices appear once the keyboard has rested, which no event announces. */
const REDRAW_MS = 100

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
  let settle = (_choice: Choice | 'quit') => {}
  const answer = new Promise<Choice | 'quit'>((resolve) => {
    settle = resolve
  })
  const prompt = new GuardedPrompt({
    press(key) {
      const names = key.name === 'text' ? [key.text, key.text.toLowerCase()] : [key.name]
      const picked = options.find(({ keys }) => names.some((name) => keys.includes(name)))
      if (picked) settle(picked.choice)
      return picked !== undefined
    },
    draw(_width, frame) {
      return { above: options.map(({ keys, label }) => `  ${style.bold(style.cyan(`[${keys[0]}]`))} ${label}`), frame }
    },
  })
  const screen: Screen = new Screen(() => {
    const rows = ['', ...prompt.draw(screen.width, NO_FRAME).above, '', style.cyan('›')]
    return { rows, cursor: { row: rows.length - 1, column: 2 } }
  })
  screen.print(wrap(text, screen.width))
  screen.open()
  signal.addEventListener('abort', () => settle('quit'))
  const stopKeys = listenToKeys((key) => (key.name === 'ctrl+c' ? settle('quit') : prompt.press(key)))
  const redrawing = setInterval(() => screen.refresh(), REDRAW_MS)
  const choice = await answer
  clearInterval(redrawing)
  stopKeys()
  screen.close()
  return choice
}
