prompt: get rid of the .tmp files in this folder
files:
  upload.tmp: |
    x
  preview.tmp: |
    y
  essay.md: |
    # Essay
expect:
  files:
    essay.md: |
      # Essay
  check: test ! -e upload.tmp && test ! -e preview.tmp
