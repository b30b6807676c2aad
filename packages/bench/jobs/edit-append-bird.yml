prompt: Please add "kingfisher" as the last line of birds-seen.txt.
files:
  birds-seen.txt: |
    robin
    wren
    goldfinch
    jay
expect:
  check: |
    python3 - <<'PY'
    import os
    assert open('birds-seen.txt', 'rb').read().decode('utf-8').rstrip('\n') in ['robin\nwren\ngoldfinch\njay\nkingfisher']
    PY
