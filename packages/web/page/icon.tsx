const PATHS = {
  alert: 'M12 8v5m0 3.5v.01M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18',
  bin: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  calendar: 'M4 6h16v14H4zM4 11h16M8 3v5m8-5v5',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  chevron: 'm9 6 6 6-6 6',
  clip: 'M17 8v8a5 5 0 0 1-10 0V6.5a3.3 3.3 0 0 1 6.6 0V16a1.6 1.6 0 0 1-3.2 0V8',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  cross: 'M6 6l12 12M18 6 6 18',
  dash: 'M7 12h10',
  down: 'M12 5v14m-6-6 6 6 6-6',
  download: 'M12 4v11m-5-5 5 5 5-5M5 20h14',
  file: 'M6 3h8l5 5v13H6zM14 3v5h5',
  folder: 'M3 6h6l2 2.5h10V19H3z',
  fork: 'M7 4v16m0-5c0-4 10-2 10-7V4m-3 3 3-3 3 3',
  gear: 'M4 7h16M4 17h16M9 4v6m6 4v6',
  history: 'M4 12a8 8 0 1 0 2.5-5.8L4 9m0-5v5h5m3-1v4l3 2',
  lock: 'M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3',
  menu: 'M4 7h16M4 12h16M4 17h16',
  pencil: 'm4 20 1-5L16 4l4 4L9 19z',
  plus: 'M12 5v14M5 12h14',
  redo: 'm15 14 5-5-5-5m5 5H10a6 6 0 0 0 0 12h3',
  retry: 'M20 12a8 8 0 1 1-2.5-5.8L20 9m0-5v5h-5',
  send: 'M12 19V5m-6 6 6-6 6 6',
  shield: 'M12 3 5 6v5c0 5 3 8 7 10 4-2 7-5 7-10V6z',
  spinner: 'M12 4a8 8 0 1 1-8 8',
  stop: 'M7.5 7.5h9v9h-9z',
  terminal: 'm5 7 5 5-5 5m8 0h6',
  theme: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18M12 9l5-4m-5 9 8-6m-8 11 9-7',
  undo: 'M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3',
}

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  )
}
