prompt: in heating.yaml make the night temperature 17
files:
  heating.yaml: |
    unit: celsius
    day_temp: 21
    night_temp: 15
    holiday_mode: false
expect:
  check: |
    python3 - <<'PY'
    import os
    assert open('heating.yaml', 'rb').read().decode('utf-8').rstrip('\n') in ['unit: celsius\nday_temp: 21\nnight_temp: 17\nholiday_mode: false']
    PY
