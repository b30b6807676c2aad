import { spawn } from 'node:child_process'

const PATIENCE_MS = 3000

/** Asks the terminal to fill the clipboard, which also works over SSH. It does not say whether it did. */
export function clipboardCode(text: string): string {
  return `\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`
}

/** Gives the text to this desktop's clipboard program. Resolves to whether there is one, and it took the text. */
export function copyWithProgram(text: string): Promise<boolean> {
  const [program, ...args] = clipboardProgram()
  if (!program) return Promise.resolve(false)
  // Not supervised: on Linux it leaves a process behind, which is what holds the text.
  const child = spawn(program, args, { stdio: ['pipe', 'ignore', 'ignore'], timeout: PATIENCE_MS })
  child.stdin.on('error', () => {}).end(process.platform === 'win32' ? Buffer.from(`\ufeff${text}`, 'utf16le') : text)
  return new Promise((resolve) => child.on('error', () => resolve(false)).on('exit', (code) => resolve(code === 0)))
}

function clipboardProgram(): string[] {
  const { env, platform } = process
  if (env.SSH_TTY) return []
  if (platform === 'darwin') return ['pbcopy']
  if (platform === 'win32') return [`${env.SystemRoot}\\System32\\clip.exe`]
  if (env.WAYLAND_DISPLAY) return ['wl-copy']
  return env.DISPLAY ? ['xclip', '-selection', 'clipboard'] : []
}
