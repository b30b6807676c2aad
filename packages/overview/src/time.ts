import { readlinkSync } from 'node:fs'

export function describeTime(now: Date): string {
  const minutesEast = -now.getTimezoneOffset()
  const offset = `UTC${minutesEast < 0 ? '-' : '+'}${asClock(Math.abs(minutesEast))}`
  const name = zoneName()
  return `The time is ${asClock(now.getHours() * 60 + now.getMinutes())} (${name ? `${name}, ` : ''}${offset}).`
}

function asClock(minutes: number): string {
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':')
}

/** Intl knows it on every system, but loading its tables would slow each start. */
function zoneName(): string | undefined {
  try {
    return /(?:^:?|zoneinfo\/)([A-Z]\w*(?:\/[\w+-]+)+)$/.exec(process.env.TZ ?? readlinkSync('/etc/localtime'))?.[1]
  } catch {
    // The offset will do.
    return undefined
  }
}
