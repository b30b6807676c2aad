import { spawn } from 'node:child_process'

const OPENERS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
}

/** Opens `url` with `$BROWSER`, or else the system's browser. Resolves to false if that fails; else maybe never. */
export function openBrowser(url: string): Promise<boolean> {
  const [program, ...args] = process.env.BROWSER ? [process.env.BROWSER] : (OPENERS[process.platform] ?? ['xdg-open'])
  return new Promise((resolve) => {
    // Detached, so that the Ctrl-C that stops the server does not close the browser too.
    spawn(program, [...args, url], { stdio: 'ignore', detached: true })
      .on('error', () => resolve(false))
      .on('exit', (code) => resolve(code === 0))
      .unref()
  })
}
