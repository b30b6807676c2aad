import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setImmediate as nextPoll, setTimeout as sleep } from 'node:timers/promises'
import { BIN, cleanEnv } from './command.ts'

const PATIENCE_MS = 30_000

/** The options of a test that needs a pseudo-terminal. */
export const NEEDS_TMUX = { skip: !process.env.CI && spawnSync('tmux', ['-V']).error ? 'tmux is not installed' : false }

/** Records the terminal's modes around the command, and the command's process id. */
const SCRIPT = `here=$(dirname "$0")
until [ -e "$here/go" ]; do sleep 0.02; done
stty -g > "$here/before"
sh -c 'echo $$ > "$0"; exec "$@"' "$here/pid" "$@"
code=$?
stty -g > "$here/after"
echo "[exit $code]"
exec cat`

export async function eventually(check, describe = () => String(check)) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(25)) {
    const value = check()
    if (value) return value
    // Slow checks side by side keep a timer always due, and the model server in this process would never be heard.
    await nextPoll()
  }
  throw new Error(`Gave up waiting for ${describe()}`)
}

export function isAlive(pid) {
  const state = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim()
  return state !== '' && !state.startsWith('Z')
}

/** Starts the built command in a terminal of a private tmux server. */
export function openTerminal(t, workspace, args = [], { env = {}, columns = 80, rows = 24 } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'tackle-tmux-'))
  const read = (name) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '')
  const options = { encoding: 'utf8', env: cleanEnv(workspace, env), cwd: workspace.cwd }
  const server = ['-u', '-f', '/dev/null', '-S', join(folder, 'socket')]
  const tmux = (...words) => execFileSync('tmux', [...server, ...words], options)
  writeFileSync(join(folder, 'run'), SCRIPT)
  const command = ['sh', join(folder, 'run'), process.execPath, BIN, ...args]
  tmux('new-session', '-d', '-x', String(columns), '-y', String(rows), ...command)
  tmux('pipe-pane', `cat > '${join(folder, 'raw')}'`)
  writeFileSync(join(folder, 'go'), '')
  t.after(async () => {
    spawnSync('tmux', [...server, 'kill-server'])
    await eventually(() => !isAlive(terminal.pid()))
    rmSync(folder, { recursive: true, force: true })
  })

  const terminal = {
    tmux,
    pid: () => Number(read('pid')),
    /** The scrollback and the screen. */
    text: () => tmux('capture-pane', '-p', '-S', '-').trimEnd(),
    /** Every byte that the command has written. */
    raw: () => read('raw'),
    cursor: () => tmux('display', '-p', '#{cursor_x} #{cursor_y}').split(' ').map(Number),
    press: (...keys) => tmux('send-keys', ...keys),
    type: (text) => tmux('send-keys', '-l', '--', text),
    paste: (text) => tmux('set-buffer', '--', text, ';', 'paste-buffer', '-p'),
    enter: (text) => tmux('send-keys', '-l', '--', `${text}\r`),
    /** Waits for a string or a pattern, and gives all the text. */
    sees: (expected) =>
      eventually(
        () => {
          const text = terminal.text()
          return (typeof expected === 'string' ? text.includes(expected) : expected.test(text)) && text
        },
        () => `${expected} in:\n${terminal.text()}`,
      ),
    /** Waits until the chat is at its prompt with nothing running, after showing `expected`. */
    async settles(expected = '') {
      await terminal.sees(expected)
      return terminal.sees(/\n\n╭─.*\n(│.*\n)+╰─.*%.*$/)
    },
    isRestored: () =>
      read('before') === read('after') &&
      read('raw').lastIndexOf('\x1b[?2004l') > read('raw').lastIndexOf('\x1b[?2004h') &&
      tmux('display', '-p', '#{cursor_flag}').trim() === '1',
  }
  return terminal
}
