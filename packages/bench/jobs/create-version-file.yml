prompt: make a file called VERSION that just says 1.0.0
files:
  main.py: |
    print("ready")
expect:
  files:
    main.py: |
      print("ready")
  check: '[ "$(cat VERSION)" = 1.0.0 ]'
