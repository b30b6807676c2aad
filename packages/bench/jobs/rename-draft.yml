prompt: rename draft.md to final-report.md
files:
  draft.md: |
    # Quarterly report

    Sales rose slightly.
  outline.md: |
    - sales
    - costs
expect:
  files:
    final-report.md: |
      # Quarterly report

      Sales rose slightly.
    outline.md: |
      - sales
      - costs
  check: test ! -e draft.md
