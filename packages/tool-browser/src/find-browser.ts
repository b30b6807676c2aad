import { statSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const ON_PATH = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge']
const ON_MACOS = ['Google Chrome', 'Chromium', 'Microsoft Edge']
const ON_WINDOWS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
]

/** The Chrome, Chromium or Edge that is installed. */
export function findBrowser(platform = process.platform, env = process.env): string | undefined {
  return candidatesOn(platform, env).find(isFile)
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile()
  } catch {
    return false
  }
}

function candidatesOn(platform: string, env: NodeJS.ProcessEnv): string[] {
  const within = (folders: (string | undefined)[], names: string[]) => {
    return names.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : [])))
  }
  if (platform === 'win32') return within([env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']], ON_WINDOWS)
  if (platform !== 'darwin') return within(env.PATH?.split(delimiter) ?? [], ON_PATH)
  const programs = ON_MACOS.map((name) => `${name}.app/Contents/MacOS/${name}`)
  return within(['/Applications', env.HOME && join(env.HOME, 'Applications')], programs)
}
