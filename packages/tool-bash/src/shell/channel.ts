export type Sink = (chunk: Buffer) => void

/** The way by which a command's output reaches the harness. Output that comes between commands is dropped. */
export interface Channel {
  /** Sends the next command's output to `sink`. Gives the path that the shell has to write to, if it needs one. */
  begin(sink: Sink): Promise<string>
  /** Call it once the command is over. Resolves when `sink` has had all of its output. */
  end(): Promise<void> | void
  close(): void
}
