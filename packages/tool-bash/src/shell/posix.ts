import { TAG_VARIABLE } from '@tackle/subprocess'
import type { Dialect, DriverOptions } from './dialect.ts'

/** The driver for bash, or for any other POSIX shell. It uses builtins alone, so it starts no process and needs no PATH. */
export function posixDialect(kind: 'bash' | 'sh'): Dialect {
  // A request is one line, which the shell reads byte by byte. bash has the shorter and faster way to write a line end.
  const newline = kind === 'bash' ? `'$'\\n''` : `'"$__tackle_newline"'`
  return {
    driver(options) {
      // With a socket for stdin, bash takes itself for a remote shell and would read ~/.bashrc.
      const flags = kind === 'bash' ? ['--norc', '--noprofile'] : []
      return {
        args: [...flags, '-c', 'eval "$TACKLE_SETUP"; eval "$__tackle_loop"', kind],
        env: { TACKLE_SETUP: setup(kind, options) },
      }
    },

    request({ script, fifo, options, isLast }) {
      const kept = options.replace(/[^ax]/g, '')
      const command = `${kept && `set -${kept}; `}${script.toString('latin1')}`
      const path = quote(Buffer.from(fifo).toString('latin1'))
      const line = `__tackle_last=${isLast ? 1 : ''} __tackle_fifo=${path} __tackle_command=${quote(command)}`
      return Buffer.from(`${line.split('\n').join(newline)}\n`, 'latin1')
    },

    restore(first, wanted, token) {
      const inherited = first.exports.toString('latin1').match(/(?<=^(?:export|declare -x) )[A-Za-z_]\w*/gm) ?? []
      const lines = [
        `unset ${inherited.join(' ')}`,
        wanted.exports.toString('latin1'),
        `export ${TAG_VARIABLE}=${token}`,
        `cd ${quote(wanted.cwd.toString('latin1'))}`,
      ]
      return Buffer.from(lines.join('\n'), 'latin1')
    },
  }
}

function setup(kind: 'bash' | 'sh', { token, isJob, usesFifo }: DriverOptions): string {
  // sh has no descriptor above 9, but undoes redirections before its EXIT trap runs. bash does not, so its stays open.
  const [reports, hideReports] = kind === 'bash' ? [197, ''] : [9, '9>&-']
  const input = isJob ? '' : '</dev/null'
  const output = usesFifo ? '>|"$__tackle_fifo" 2>&1' : '>&198 2>&1'

  // On one line, so that an error gives the command's own line number. `for` absorbs a stray `break`.
  const loop = [
    'while __tackle_report "$?" ""; IFS= TMOUT= command read -r __tackle_request; do',
    'command eval "$__tackle_request"; __tackle_enter;',
    `for __tackle_once in 1; do command eval "$__tackle_command"; done ${input} ${output} ${hideReports};`,
    '__tackle_next "$?" && :;',
    'done',
  ].join(' ')

  return `
unset TACKLE_SETUP
exec ${reports}>&1 ${usesFifo ? '' : '198>&2'} >/dev/null 2>&1
__tackle_loop=${quote(loop)} __tackle_root=$PWD __tackle_signal= __tackle_newline='
'
# The folder may have been made anew under the same name, or moved.
__tackle_enter() {
  command [ . -ef "\${PWD-}" ] && return 0
  command [ -d "\${PWD-}" ] && command cd "$PWD" && return 0
  command cd -P . && command [ -d "$PWD" ]
}
__tackle_report() {
  __tackle_options=$- __tackle_lost=
  set +aevx
  unset -f command
  __tackle_enter || { __tackle_lost=1; command cd "$__tackle_root"; }
  ${usesFifo ? '' : `command printf '\\000%s\\000' ${token} >&198`}
  {
    command printf '\\000%s' ${token} "$1" "$2" "$__tackle_lost" "$__tackle_options" "\${PWD-}" ''
    command export -p
    command printf '\\000'
  } >&${reports}
}
__tackle_next() {
  if command [ "$__tackle_last" ]; then wait; exit "$1"; fi
  # A restricted shell could redirect no later command.
  case $- in *r*) exit "$1" ;; esac
  return "$1"
}
__tackle_exit() {
  __tackle_report "$1" last
  if command [ "$__tackle_signal" ]; then trap - TERM; command kill -TERM $$; fi
}
trap '{ __tackle_exit "$?"; } >/dev/null 2>&1' EXIT
trap '{ set +vx; } 2>/dev/null; __tackle_signal=1; exit 143' TERM
`
}

function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`
}
