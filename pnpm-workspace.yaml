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
  - node-llama-cpp

# Hundreds of megabytes each. `tackle add local --gpu` fetches one for whoever wants it.
ignoredOptionalDependencies:
  - "@node-llama-cpp/*-cuda"
  - "@node-llama-cpp/*-cuda-ext"
  - "@node-llama-cpp/*-vulkan"
