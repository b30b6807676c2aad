prompt: I need a new file, door-sign.txt, with the text "Back in ten minutes"
expect:
  check: |
    python3 - <<'PY'
    import os
    assert open('door-sign.txt', 'rb').read().decode('utf-8').rstrip('\n') in ['Back in ten minutes', 'Back in ten minutes.']
    PY
