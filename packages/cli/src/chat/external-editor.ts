import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { decode, stripControls } from '@tackle/text'

/** Has the user's editor work on the text, in this terminal. Throws unless it ends well. */
export async function editExternally(text: string): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'tackle-message-'))
  const file = join(folder, 'message.md')
  try {
    await writeFile(file, text)
    await runEditor(file)
    const edited = decode(await readFile(file)).text
    return stripControls(edited.replace(/\r\n?/g, '\n')).trimEnd()
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}

async function runEditor(file: string): Promise<void> {
  const isWindows = process.platform === 'win32'
  const editor = process.env.VISUAL || process.env.EDITOR || (isWindows ? 'notepad' : 'vi')
  // The variable may hold arguments, as in "code --wait", so a shell reads it.
  const child = isWindows
    ? spawn(`${editor} "${file}"`, { stdio: 'inherit', shell: true })
    : spawn('/bin/sh', ['-c', `${editor} "$1"`, 'sh', file], { stdio: 'inherit' })
  const [code, signal] = await ignoringInterrupts(once(child, 'exit'))
  if (code === 0) return
  const advice = 'Your message is as it was. Set EDITOR to choose the editor.'
  throw new Error(`The editor "${editor}" ended with ${signal ?? `exit code ${code}`}. ${advice}`)
}

/** Ctrl-C in the editor reaches this process too, and would end the chat. */
async function ignoringInterrupts<T>(work: Promise<T>): Promise<T> {
  const listeners = process.listeners('SIGINT')
  const ignore = () => {}
  process.on('SIGINT', ignore)
  for (const listener of listeners) process.off('SIGINT', listener)
  try {
    return await work
  } finally {
    for (const listener of listeners) process.on('SIGINT', listener)
    process.off('SIGINT', ignore)
  }
}
