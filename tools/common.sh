# shellcheck shell=bash
# Shared by the scripts beside it. Whatever it says goes to standard error.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
build=${DICEGAME_BUILD:-$root/build}

say() { printf '%s\n' "$*" >&2; }

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]; }

# quietly COMMAND...: shows its output only if it fails, and its latest line every 15 seconds.
quietly() {
  local log status=0
  log=$(mktemp)
  # Nothing is written to this pipe. It only closes when the command has ended.
  { "$@" >"$log" 2>&1 </dev/null || exit; exit 0; } |
    until read -r -t 15 || (($? == 1)); do say "Still at work after $SECONDS s: $(tail -n 1 "$log" | cut -c -80)"; done ||
    { cat "$log" >&2; status=1; }
  rm -f "$log"
  return $status
}

# packages_for JOB...: what packages.txt lists for those jobs, on one line.
packages_for() {
  local job
  for job; do sed -n "s/^$job://p" "$root/tools/packages.txt"; done | tr -d '\n'
}

# need JOB...: installs them.
need() {
  local package wanted missing=() as_root=()
  read -r -a wanted <<<"$(packages_for "$@")"
  if ! command -v apt-get >/dev/null; then
    say "There is no apt here. If the build fails, install what Debian calls: ${wanted[*]}"
    return
  fi
  for package in "${wanted[@]}"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { say "As root, run: apt-get install ${missing[*]}"; exit 1; }
    as_root=(sudo)
  fi
  say "Installing ${missing[*]}"
  quietly "${as_root[@]}" apt-get update || say "Going on with the package lists that are already here."
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

# configure [CMAKE_FLAG...]
configure() {
  local generator=(-G Ninja)
  [[ -f $build/CMakeCache.txt ]] && generator=()
  quietly cmake -S "$root" -B "$build" "${generator[@]}" "$@"
}

# compile TARGET...: on a terminal it shows its progress.
compile() {
  local command=(flock "$build" cmake --build "$build" --parallel "$(nproc)" --target "$@")
  if [[ -t 2 && ! -x $build/dicegame ]]; then "${command[@]}" >&2 </dev/null; else quietly "${command[@]}"; fi
}

build_program() {
  if [[ ! -x $build/dicegame ]]; then
    need build
    say "Building dicegame, which takes a few minutes the first time."
    configure -DCMAKE_BUILD_TYPE=Release
  fi
  compile dicegame_program
}

# run_pytest ARGUMENT...: the end-to-end tests, on the program of this build.
run_pytest() {
  DICEGAME=$build/dicegame /usr/bin/python3 -B -m pytest -q -p no:cacheprovider -n 3 "$root/tests/e2e" "$@"
}

# run_script FILE ARGUMENT...: Python that drives the program of this build with the end-to-end tests' helpers.
run_script() {
  DICEGAME=$build/dicegame PYTHONPATH=$root/tests/e2e:$root/python /usr/bin/python3 -B "$root/$1" "${@:2}"
}

# run_tests PYTEST_ARGUMENT...: every GoogleTest program of the build, and then pytest.
run_tests() {
  local status=0
  ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error || status=1
  run_pytest "$@" || status=1
  return $status
}
