const UNATTENDED = {
  TERM: 'dumb',
  NO_COLOR: '1',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GH_PAGER: 'cat',
  MANPAGER: 'cat',
  SYSTEMD_PAGER: 'cat',
  AWS_PAGER: '',
  // An editor that fails aborts the work; one that succeeded would accept a text that nobody has seen.
  EDITOR: 'false',
  VISUAL: 'false',
  GIT_SEQUENCE_EDITOR: 'false',
  // Takes the message that git has ready, as after a conflict. Git itself refuses an empty one.
  GIT_EDITOR: 'true',
  GIT_MERGE_AUTOEDIT: 'no',
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  GCM_INTERACTIVE: 'never',
  GH_PROMPT_DISABLED: '1',
  SSH_ASKPASS_REQUIRE: 'never',
  DEBIAN_FRONTEND: 'noninteractive',
  PYTHONUNBUFFERED: '1',
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
}

/** The harness's environment without the `hidden` variables, and with everything that waits for a person turned off. */
export function shellEnvironment(hidden: readonly string[]): NodeJS.ProcessEnv {
  // Windows ignores the case of a variable's name.
  const dropped = new Set([...hidden, 'PWD', 'OLDPWD'].map((name) => name.toUpperCase()))
  const kept = Object.entries(process.env).filter(([name]) => !dropped.has(name.toUpperCase()))
  return { ...Object.fromEntries(kept), ...UNATTENDED }
}
