import { listenToKeys } from './keyboard.ts'
import { wrap } from './layout.ts'
import { Screen } from './screen.ts'
import { inert, style } from './style.ts'

const CHOICES = [
  { choice: 'setup', keys: ['s', 'return'], label: 'set up a model' },
  { choice: 'demo', keys: ['d'], label: 'watch the demo, which needs no key' },
  { choice: 'quit', keys: ['q', 'escape', 'ctrl+c', 'ctrl+d'], label: 'quit' },
] as const

type Choice = (typeof CHOICES)[number]['choice']

/** Asks what to do about there being no model to chat with. */
export async function offerWayIn(problem: string, signal: AbortSignal): Promise<Choice> {
  const screen = new Screen(() => {
    const choices = CHOICES.map(({ keys, label }) => `  ${style.bold(style.cyan(`[${keys[0]}]`))} ${label}`)
    const rows = ['', ...choices, '', style.cyan('›')]
    return { rows, cursor: { row: rows.length - 1, column: 2 } }
  })
  screen.print(wrap(inert(problem), screen.width))
  screen.open()
  let stopKeys = () => {}
  const choice = await new Promise<Choice>((resolve) => {
    signal.addEventListener('abort', () => resolve('quit'))
    stopKeys = listenToKeys(({ name, text }) => {
      const picked = CHOICES.find(({ keys }) =>
        keys.some((key) => key === (name === 'text' ? text.toLowerCase() : name)),
      )
      if (picked) resolve(picked.choice)
    })
  })
  stopKeys()
  screen.close()
  return choice
}
