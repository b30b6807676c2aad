/** The texts that start alike share a branch. `holders` is there if one of them ends here. */
interface Branch {
  next: Map<number, Branch>
  holders?: number[]
}

/** For each text, the lines that hold it. The file is read once, however many texts there are. */
export function holdersOf(texts: readonly string[], lines: readonly string[]): Map<string, number[]> {
  const root: Branch = { next: new Map() }
  const found = new Map<string, number[]>()
  for (const text of new Set(texts)) {
    const holders: number[] = []
    branchFor(text, root).holders = holders
    found.set(text, holders)
  }
  for (const [number, line] of lines.entries()) {
    for (let start = 0; start <= line.length; start++) {
      let branch: Branch | undefined = root
      for (let at = start; branch; branch = branch.next.get(line.charCodeAt(at++))) {
        if (branch.holders && branch.holders.at(-1) !== number) branch.holders.push(number)
      }
    }
  }
  return found
}

function branchFor(text: string, root: Branch): Branch {
  let branch = root
  for (let at = 0; at < text.length; at++) {
    const next: Branch = branch.next.get(text.charCodeAt(at)) ?? { next: new Map() }
    branch.next.set(text.charCodeAt(at), next)
    branch = next
  }
  return branch
}
