import release from '@jitl/quickjs-wasmfile-release-sync'
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core'
import { PRELUDE } from './prelude.ts'
import type { Ending, Job } from './protocol.ts'

const PAGES_PER_MB = 16
/** What the wasm build asks for at the start. */
const INITIAL_MB = 16
/** Low enough that QuickJS reports a runaway recursion before the thread's own stack ends. */
const STACK_BYTES = 512 * 1024

/** QuickJS's own memory limit does not hold; that of the wasm memory does. */
class CappedMemory extends WebAssembly.Memory {
  exhausted = false

  override grow(pages: number): number {
    // A refusal throws, and the allocator may then ask for less.
    this.exhausted = true
    const size = super.grow(pages)
    this.exhausted = false
    return size
  }
}

/** One QuickJS instance for one run. Nothing is freed at the end, since the whole thread goes. */
export class Sandbox {
  private readonly vm: QuickJSContext
  private readonly memory: CappedMemory
  private readonly guest: QuickJSHandle

  private constructor(vm: QuickJSContext, memory: CappedMemory, job: Job, log: (text: string) => void) {
    this.vm = vm
    this.memory = memory
    vm.runtime.setMaxStackSize(STACK_BYTES)
    vm.runtime.setInterruptHandler(() => memory.exhausted)
    const prelude = vm.unwrapResult(vm.evalCode(PRELUDE, 'prelude.js'))
    const names = vm.newString(JSON.stringify(job.tools))
    const print = vm.newFunction('log', (text) => log(parseText(vm.getString(text))))
    this.guest = vm.unwrapResult(vm.callFunction(prelude, vm.undefined, names, print))
  }

  static async create(job: Job, log: (text: string) => void): Promise<Sandbox> {
    const wasmMemory = new CappedMemory({ initial: INITIAL_MB * PAGES_PER_MB, maximum: job.memoryMb * PAGES_PER_MB })
    const quickjs = await newQuickJSWASMModuleFromVariant(newVariant(release, { wasmModule: job.engine, wasmMemory }))
    return new Sandbox(quickjs.newContext(), wasmMemory, job, log)
  }

  get isOutOfMemory(): boolean {
    return this.memory.exhausted
  }

  /** `source` is an expression whose value is an async function. */
  start(source: string): void {
    const main = this.vm.evalCode(source, 'code.js', { type: 'global' })
    if (main.error) {
      const { message, lineNumber } = this.vm.dump(main.error)
      throw new SyntaxError(`${message} (line ${lineNumber})`)
    }
    this.invoke('start', main.value)
  }

  /** Runs the code until it has to wait. Gives its ending, if it has come to one. */
  advance(): Ending | undefined {
    this.vm.unwrapResult(this.vm.runtime.executePendingJobs())
    const ending = this.invoke('ending')
    if (ending === undefined) return undefined
    const text = ending.slice(ending.indexOf(':') + 1)
    return ending.startsWith('returned:')
      ? { type: 'returned', json: text || undefined }
      : { type: 'threw', message: parseText(text) }
  }

  /** The oldest call that has not been taken. They are numbered from 0, in this order. */
  takeCall(): { name: string; json: string } | undefined {
    const name = this.invoke('nextName')
    return name === undefined ? undefined : { name, json: this.invoke('takeArguments') ?? '' }
  }

  countUnsent(): number {
    return Number(this.invoke('unsent'))
  }

  settle(id: number, json: string): void {
    this.invoke('settle', this.vm.newNumber(id), this.vm.newString(json))
  }

  private invoke(method: string, ...args: QuickJSHandle[]): string | undefined {
    const { vm } = this
    if (this.isOutOfMemory) throw new RangeError('out of memory')
    const result = vm.unwrapResult(vm.callMethod(this.guest, method, args))
    const text = vm.typeof(result) === 'string' ? vm.getString(result) : undefined
    for (const handle of [result, ...args]) handle.dispose()
    return text
  }
}

function parseText(json: string): string {
  return String(JSON.parse(json))
}
