prompt: I spelled her name wrong in reference.txt, replace Katherine with Kathryn throughout
files:
  reference.txt: |
    To whom it may concern,

    Katherine worked with us for three years.
    I recommend Katherine without hesitation.
expect:
  check: |
    python3 - <<'PY'
    import os
    assert open('reference.txt', 'rb').read().decode('utf-8').rstrip('\n') in ['To whom it may concern,\n\nKathryn worked with us for three years.\nI recommend Kathryn without hesitation.']
    PY
