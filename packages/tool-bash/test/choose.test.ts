import assert from 'node:assert/strict'
import { test } from 'node:test'
import { chooseShell } from '../src/choose.ts'
import { describeShell } from '../src/description.ts'

const WSL = 'C:\\Windows\\System32\\bash.exe'
const GIT_BASH = 'C:\\Program Files\\Git\\bin\\bash.exe'
const PWSH = 'C:\\Program Files\\PowerShell\\7\\pwsh.exe'
const POWERSHELL = 'C:\\Windows\\System32\\WindowsPowerShell\\v1.0\\powershell.exe'

const machine = (platform, env, programs) => ({ platform, env, isProgram: (path) => programs.includes(path) })
const windows = (...programs) =>
  machine(
    'win32',
    { Path: 'C:\\Windows\\System32;D:\\Git\\cmd', ProgramFiles: 'C:\\Program Files', SystemRoot: 'C:\\Windows' },
    programs,
  )
const describe = (kind, platform, tools = []) => describeShell({ kind, platform, path: '' }, new Set(tools))

test('Windows gets Git Bash, else PowerShell 7, else 5.1, and never the WSL launcher', () => {
  assert.equal(chooseShell(undefined, windows(WSL, GIT_BASH, PWSH, POWERSHELL)).path, GIT_BASH)
  assert.equal(chooseShell(undefined, windows(WSL, 'D:\\Git\\bin\\bash.exe', PWSH)).path, 'D:\\Git\\bin\\bash.exe')
  assert.equal(chooseShell(undefined, windows(WSL, PWSH, POWERSHELL)).kind, 'pwsh')
  assert.equal(chooseShell(undefined, windows(WSL, POWERSHELL)).kind, 'powershell')
  assert.throws(() => chooseShell(WSL, windows(WSL)), /WSL/)
})

test('Linux and macOS get bash, else sh, and never one from a relative folder', () => {
  for (const platform of ['linux', 'darwin']) {
    const unix = (...programs) => machine(platform, { PATH: '.:/opt/bin' }, programs)
    assert.equal(chooseShell(undefined, unix('/opt/bin/bash', '/bin/bash', '/bin/sh')).path, '/opt/bin/bash')
    assert.deepEqual(chooseShell(undefined, unix('bash', '/bin/sh')), { kind: 'sh', path: '/bin/sh', platform })
    assert.throws(() => chooseShell(undefined, unix()), /no shell was found/)
  }
})

test('the config chooses a shell, with no falling back', () => {
  assert.equal(chooseShell('PowerShell.exe', windows(GIT_BASH, POWERSHELL)).path, POWERSHELL)
  assert.throws(() => chooseShell('pwsh', windows(GIT_BASH)), /"pwsh" was not found/)
  assert.throws(() => chooseShell('fish', windows(GIT_BASH)), /not supported/)
})

test('the description names the real system and shell, with its pitfalls', () => {
  assert.match(describe('bash', 'linux'), /bash session on Linux/)
  assert.match(describe('sh', 'linux'), /not bash/)
  assert.match(describe('bash', 'darwin'), /macOS.*BSD/)
  assert.match(describe('bash', 'win32'), /Git Bash session on Windows.*NUL/)
  assert.match(describe('powershell', 'win32'), /5\.1.*mkdir -p, touch.*&&/)
  assert.match(describe('pwsh', 'win32'), /^[^&]*PowerShell 7[^&]*mkdir -p, touch[^&]*$/)
})

test('the description names only the tools that are visible', () => {
  assert.match(describe('bash', 'linux', ['grep', 'read_file']), /last resort: prefer read_file, grep\.$/)
  assert.doesNotMatch(describe('bash', 'linux'), /_file|grep|process/)
})
