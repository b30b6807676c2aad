packages:
  - packages/*

# Tests and smoke scripts may import any package. Declaring those imports would make cycles through testkit.
publicHoistPattern:
  - "@tackle/*"

# A dependency that needs a newer Node than ours fails the install, not the user.
engineStrict: true

# The binary comes in a platform package; the install script only checks it.
ignoredBuiltDependencies:
  - esbuild
