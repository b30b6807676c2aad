import { TAG_VARIABLE } from '@tackle/subprocess'
import type { Dialect, DriverOptions } from './dialect.ts'
import { decodingSetup } from './powershell-encoding.ts'

/** The driver for PowerShell 5.1 and 7. */
export const powershellDialect: Dialect = {
  driver: (options) => ({
    args: [
      ...['-NoLogo', '-NoProfile', '-NonInteractive', '-ExecutionPolicy', 'Bypass'],
      ...['-Command', '. ([scriptblock]::Create($env:TACKLE_SETUP))'],
    ],
    env: { TACKLE_SETUP: driver(options) },
  }),

  request: ({ script, isLast }) => Buffer.from(`${Number(isLast)}${script.toString('base64')}\n`),

  restore: (_first, wanted, token) =>
    Buffer.from(`
foreach ($__tackleName in @([Environment]::GetEnvironmentVariables().Keys)) { Remove-Item -LiteralPath "env:$__tackleName" }
${wanted.exports}
$env:${TAG_VARIABLE} = '${token}'
Set-Location -LiteralPath ${quote(wanted.cwd.toString())} -ErrorAction Stop`),
}

function driver({ token, address, fallbackEncodings }: DriverOptions): string {
  return `
Remove-Item env:TACKLE_SETUP
$ProgressPreference = 'SilentlyContinue'
$OutputEncoding = [Text.UTF8Encoding]::new($false)
try { [Console]::OutputEncoding = $OutputEncoding; [Console]::InputEncoding = $OutputEncoding } catch {}
$__tacklePipe = [IO.Pipes.NamedPipeClientStream]::new('.', ${quote(address.replace('\\\\.\\pipe\\', ''))}, 'InOut')
$__tacklePipe.Connect()
$__tackleRequests = [IO.StreamReader]::new($__tacklePipe)
$__tackleRoot = $PWD.Path
${decodingSetup(fallbackEncodings)}
function __tackleSend($stream, $text) {
  $bytes = [Text.Encoding]::UTF8.GetBytes($text)
  $stream.Write($bytes, 0, $bytes.Length)
  $stream.Flush()
}

function __tackleReport($code, $last) {
  Microsoft.PowerShell.Core\\Set-PSDebug -Trace 0
  $lost = ''
  if ($PWD.Provider.Name -eq 'FileSystem' -and -not [IO.Directory]::Exists($PWD.ProviderPath)) {
    $lost = '1'
    Microsoft.PowerShell.Management\\Set-Location -LiteralPath $__tackleRoot -ErrorAction Ignore
  }
  $exports = foreach ($entry in [Environment]::GetEnvironmentVariables().GetEnumerator()) {
    $name = [Management.Automation.Language.CodeGeneration]::EscapeSingleQuotedStringContent($entry.Key)
    $value = [Management.Automation.Language.CodeGeneration]::EscapeSingleQuotedStringContent($entry.Value)
    "try { [Environment]::SetEnvironmentVariable('$name', '$value') } catch {}"
  }
  __tackleSend ([Console]::OpenStandardOutput()) "\`0${token}\`0"
  __tackleSend ([Console]::OpenStandardError()) "\`0${token}\`0"
  __tackleSend $__tacklePipe (('', '${token}', $code, $last, $lost, '', $PWD.Path, ($exports -join "\`n"), '') -join "\`0")
}

try {
  __tackleReport 0 ''
  while ($null -ne ($__tackleLine = $__tackleRequests.ReadLine())) {
    $__tackleText = [Text.Encoding]::UTF8.GetString([Convert]::FromBase64String($__tackleLine.Substring(1)))
    $global:LASTEXITCODE = 0
    $__tackleOk = $true
    try {
      # Parsed alone first, so that the added line can never complete an unfinished command.
      $__tackleAst = [scriptblock]::Create($__tackleText).Ast
      # Where compiling is forbidden, captured output stays UTF-8.
      try { __tacklePrepareDecoding $__tackleAst } catch {}
      $__tackleCommand = [scriptblock]::Create($__tackleText + "\`n\`n" + '$__tackleOk = $?')
      # Out-Default lets a program write straight to the pipe, in its own encoding. The loop absorbs a stray break.
      do {
        . $__tackleCommand | Out-Default
      } while ($false)
    } catch {
      $__tackleOk = $false
      [Console]::Error.WriteLine($_.Exception.GetBaseException().Message)
    }
    $__tackleCode = if ($__tackleOk) { 0 } elseif ($global:LASTEXITCODE) { $global:LASTEXITCODE } else { 1 }
    if ($__tackleLine[0] -eq '1') { exit $__tackleCode }
    __tackleReport $__tackleCode ''
  }
} finally {
  __tackleReport 0 'last'
}
`
}

/** PowerShell takes the typographic single quotes for quotes too. */
function quote(text: string): string {
  return `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`
}
