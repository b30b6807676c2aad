prompt: Rename draft.md to final.md.
files:
  draft.md: "The plan.\n"
expect:
  files:
    final.md: "The plan.\n"
  check: test ! -e draft.md
