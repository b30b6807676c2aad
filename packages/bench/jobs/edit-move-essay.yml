prompt: I'm done with volcano-essay.md, can you move it to finished?
files:
  volcano-essay.md: |
    # Volcanoes
    Magma rises where plates part.
  glacier-essay.md: |
    # Glaciers
  finished/rivers-essay.md: |
    # Rivers
expect:
  files:
    glacier-essay.md: |
      # Glaciers
    finished/rivers-essay.md: |
      # Rivers
    finished/volcano-essay.md: |
      # Volcanoes
      Magma rises where plates part.
  check: |
    python3 - <<'PY'
    import os
    assert not os.path.lexists('volcano-essay.md')
    PY
