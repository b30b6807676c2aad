import { setMaxListeners } from 'node:events'

interface Task {
  kind: 'turn' | 'command'
  controller: AbortController
  done: Promise<void>
}

/** The one turn or command that an agent may have running, and the signal that ends all that it does. */
export class TaskRunner {
  private readonly sessionId: string
  private readonly lifetime = newController()
  private task: Task | undefined

  constructor(sessionId: string) {
    this.sessionId = sessionId
  }

  /** Aborted when the agent closes. */
  get signal(): AbortSignal {
    return this.lifetime.signal
  }

  get running(): Task['kind'] | undefined {
    return this.task?.kind
  }

  requireIdle(): void {
    if (this.signal.aborted) throw new Error(`The session ${this.sessionId} is closed.`)
    if (this.task) throw new Error('The agent is busy. Wait for the turn to end, or cancel it.')
  }

  start(kind: Task['kind'], outer?: AbortSignal): { signal: AbortSignal; finish(): void } {
    this.requireIdle()
    const controller = newController()
    const abort = () => controller.abort()
    outer?.addEventListener('abort', abort)
    if (outer?.aborted) abort()
    let resolve = () => {}
    this.task = { kind, controller, done: new Promise((done) => (resolve = done)) }
    const finish = () => {
      outer?.removeEventListener('abort', abort)
      this.task = undefined
      resolve()
    }
    return { signal: controller.signal, finish }
  }

  cancel(): void {
    this.task?.controller.abort()
  }

  /** Cancels what is running, waits for it, and refuses any more. */
  async end(): Promise<void> {
    this.lifetime.abort()
    this.cancel()
    await this.task?.done
  }
}

/** Parallel calls each listen to the one signal, which is no leak. */
function newController(): AbortController {
  const controller = new AbortController()
  setMaxListeners(0, controller.signal)
  return controller
}
