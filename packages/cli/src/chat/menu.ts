import { pad, truncate, widthOf } from './layout.ts'
import { inert, style } from './style.ts'

const MENU_ROWS = 8
const MAX_LABEL_WIDTH = 200

export interface Completion {
  /** The whole input, once this is chosen. */
  text: string
  /** Where the cursor goes, if not to the end. */
  cursor?: number
  label: string
  detail: string
  /** Enter takes it unless another is picked. */
  isDefault?: boolean
  /** Enter puts it in the input, and sends nothing. */
  isUnfinished?: boolean
}

/** The completions under the input box. */
export class Menu {
  private readonly completions: Completion[]
  private index: number

  constructor(completions: Completion[]) {
    this.completions = completions
    this.index = completions.findIndex(({ isDefault }) => isDefault)
  }

  get first(): Completion | undefined {
    return this.completions[0]
  }

  get selected(): Completion | undefined {
    return this.completions[this.index]
  }

  move(step: 1 | -1): void {
    const { length } = this.completions
    if (length > 0) this.index = (Math.max(this.index + step, -1) + length) % length
  }

  draw(): string[] {
    const top = Math.max(0, this.index - MENU_ROWS + 1)
    const shown = this.completions.slice(top, top + MENU_ROWS).map(({ label, detail }) => {
      return { name: truncate(inOneRow(label), MAX_LABEL_WIDTH), about: inOneRow(detail) }
    })
    const column = Math.max(...shown.map(({ name }) => widthOf(name))) + 2
    const rows = shown.map(({ name, about }, index) => {
      const start = about ? pad(name, column) : name
      return top + index === this.index ? `${style.cyan(`▸ ${start}`)}${about}` : `  ${start}${style.dim(about)}`
    })
    const left = this.completions.length - top - shown.length
    return left > 0 ? [...rows, style.dim(`  … ${left} more`)] : rows
  }
}

function inOneRow(text: string): string {
  return inert(text).replaceAll('\n', ' ')
}
