import { decode } from '@tackle/text'
import type { Job } from './job.ts'
import type { Report } from './shell/dialect.ts'
import { type RunOptions, Shell } from './shell/shell.ts'
import type { ShellOptions } from './shell/start.ts'

const MAX_RUNNING_JOBS = 16
const MAX_ENDED_JOBS = 32

/** A session's shell, which is started again whenever it has ended, and its background jobs. */
export class Shells {
  readonly jobs = new Map<number, Job>()
  private shell: Shell | undefined
  /** Shells that have ended, and are kept for what their commands left running. */
  private former: Shell[] = []
  private lastJobId = 0

  /** The shell's folder, if it has run. */
  get cwd(): string | undefined {
    return this.shell?.state && folderOf(this.shell.state)
  }

  /** Runs a command. `notes` say what the model should know of the shell itself. */
  async run(command: string, options: ShellOptions, run: RunOptions & { signal: AbortSignal }) {
    const notes: string[] = []
    const previous = this.shell
    const shell = previous?.isAlive ? previous : await this.revive(options, run.signal)
    if (previous && shell !== previous) notes.push(`The shell was restarted in ${this.cwd}.`)
    const before = this.cwd
    const ending = await shell.run(command, run)

    if (shell.state?.lostFolder) notes.push(`The shell's folder was deleted, so it returns to ${options.cwd}.`)
    else if (this.cwd !== before) notes.push(`The shell's folder is now ${this.cwd}. File tools do not follow it.`)
    if (!shell.isAlive) {
      const lost = shell.hasSurvivors ? 'functions are gone; earlier & jobs go on' : 'functions and & jobs are gone'
      notes.push(`The shell ended. It restarts in its last folder with its exported variables; ${lost}.`)
    }
    return { ending, notes }
  }

  /** Starts a shell for a job, in the folder and with the exported variables of the session's shell. */
  async startJob(options: ShellOptions, signal: AbortSignal, create: (id: number, shell: Shell) => Job): Promise<Job> {
    const all = [...this.jobs.values()].map(({ status }) => status)
    if (all.filter(({ running }) => running).length >= MAX_RUNNING_JOBS) {
      throw new Error(`${MAX_RUNNING_JOBS} jobs are running, which is the limit. Stop one first.`)
    }
    for (const { id } of all.filter(({ running }) => !running).slice(0, -MAX_ENDED_JOBS)) this.jobs.delete(id)

    const shell = await Shell.start(options, { isJob: true, signal })
    const state = this.shell?.state
    if (state && !(await shell.restore(state, signal))) {
      await shell.close()
      throw new Error(`The job was not started: the shell's folder ${folderOf(state)} is gone. Change folder first.`)
    }
    const job = create(++this.lastJobId, shell)
    this.jobs.set(this.lastJobId, job)
    return job
  }

  /** Stops whatever has outlived its limits, and says so. */
  async stopExposed(): Promise<string[]> {
    const shells = [this.shell, ...[...this.jobs.values()].map((job) => job.shell)]
    const alive = shells.filter((shell) => shell?.isAlive)
    const intact = await Promise.all(alive.map((shell) => shell?.isIntact()))
    const exposed = alive.filter((_, index) => !intact[index])
    await Promise.all(exposed.map((shell) => shell?.close()))
    return exposed.length > 0
      ? ['A file or repository that the sandbox guards was replaced or added, so the shell and jobs were stopped.']
      : []
  }

  /** Ends the shell and forgets its folder and variables. The jobs go on. */
  async reset(): Promise<void> {
    const shells = [this.shell, ...this.former]
    this.shell = undefined
    this.former = []
    await Promise.all(shells.map((shell) => shell?.close()))
  }

  async close(): Promise<void> {
    await Promise.all([this.reset(), ...[...this.jobs.values()].map((job) => job.kill())])
  }

  private async revive(options: ShellOptions, signal: AbortSignal): Promise<Shell> {
    await this.shell?.stop()
    if (this.shell?.hasSurvivors) this.former = [...this.former.filter((shell) => shell.hasSurvivors), this.shell]
    else await this.shell?.close()
    const state = this.shell?.state
    const shell = await Shell.start(options, { isJob: false, signal })
    const isInPlace = !state || (await shell.restore(state, signal))
    if (!shell.isAlive && signal.aborted) throw signal.reason
    this.shell = shell
    if (isInPlace) return shell
    // A command that was meant for one folder could do harm in another.
    const now = `The shell was restarted in ${this.cwd}. Run the command again if it is right for that folder.`
    throw new Error(`The command was not run: the shell's folder ${folderOf(state)} is gone. ${now}`)
  }
}

function folderOf({ cwd }: Report): string {
  return decode(cwd).text
}
