// What a program prints straight to us arrives as bytes. What PowerShell captures, as in `prog | …` or `2>&1`, it
// decodes first with the console's encoding, and no built-in one reads both UTF-8 and GBK.

/** In C# 5, for Windows PowerShell. It writes UTF-8, and reads each line in the first encoding that fits it. */
const ENCODING_BY_LINE = `
using System;
using System.Linq;
using System.Text;

public class TackleEncoding : UTF8Encoding {
  readonly Encoding[] candidates;
  public TackleEncoding(Encoding[] fallbacks) { candidates = new[] { UTF8 }.Concat(fallbacks).ToArray(); }
  public override Decoder GetDecoder() { return new LineDecoder { Candidates = candidates }; }
  public override int GetMaxCharCount(int bytes) { return bytes + 4; }

  class LineDecoder : Decoder {
    public Encoding[] Candidates;
    byte[] partial = new byte[0];

    public override int GetCharCount(byte[] bytes, int index, int count) {
      return ((Decoder)MemberwiseClone()).GetChars(bytes, index, count, new char[count + 4], 0);
    }

    public override int GetChars(byte[] bytes, int index, int count, char[] chars, int at) {
      int first = at;
      for (int end = index + count, next; index < end; index = next) {
        int newline = Array.IndexOf(bytes, (byte)10, index, end - index);
        next = newline < 0 ? end : newline + 1;
        string text = Decode(partial.Concat(new ArraySegment<byte>(bytes, index, next - index)).ToArray());
        text.CopyTo(0, chars, at, text.Length);
        at += text.Length;
      }
      return at - first;
    }

    string Decode(byte[] line) {
      var chars = new char[line.Length + 1];
      foreach (var encoding in Candidates) {
        var text = new string(chars, 0, encoding.GetDecoder().GetChars(line, 0, line.Length, chars, 0));
        var again = encoding.GetBytes(text);
        if (!line.Take(again.Length).SequenceEqual(again)) continue;
        partial = line.Skip(again.Length).ToArray();
        return text;
      }
      partial = new byte[0];
      return UTF8.GetString(line);
    }
  }
}
`

/**
 * Defines `__tacklePrepareDecoding`, which gets each command's syntax tree. Compiling takes a second, so it waits for
 * the first command that may capture a program's output.
 */
export function decodingSetup(fallbackEncodings: readonly string[]): string {
  // .NET knows "cp949" only as 949.
  const labels = fallbackEncodings.map((name) => /^cp(\d+)$/.exec(name)?.[1] ?? `'${name}'`)
  return `
function __tacklePrepareDecoding($ast) {
  if ("$ast" -notmatch '[|>(=]|\\.ps1') { return }
  $programs = foreach ($call in $ast.FindAll({ $args[0] -is [Management.Automation.Language.CommandAst] }, $true)) {
    $name = $call.GetCommandName()
    if (-not $name -or $ExecutionContext.InvokeCommand.GetCommand($name, 'Application, ExternalScript')) { $call }
  }
  if (-not $programs) { return }
  function global:__tacklePrepareDecoding {}
  $fallbacks = foreach ($label in @(${labels.join(', ')})) { try { [Text.Encoding]::GetEncoding($label) } catch {} }
  Add-Type -TypeDefinition '${ENCODING_BY_LINE}'
  [Console]::OutputEncoding = [TackleEncoding]::new(@($fallbacks))
}
`
}
