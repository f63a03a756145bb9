# Sourced with a folder and some of the files here: makes it a new repository and enters it.
inputs=$(dirname "${BASH_SOURCE[0]}")
rm -rf "$1" && mkdir -p "$1" && cd "$1" && shift
for name in "$@"; do cp "$inputs/$name" .; done
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
git init -q -b main . && git config user.name test && git config user.email test@example.invalid

# status EXPECTED COMMAND...: runs the command with both streams joined, and checks its status.
status() {
    local expected=$1 actual=0
    "${@:2}" 2>&1 || actual=$?
    [[ $actual == "$expected" ]] || { echo "status $actual, expected $expected" >&2; exit 1; }
}
