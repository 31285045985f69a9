#!/bin/sh
# Starts the scratch-vault that this package carries for this machine. Bash may also source it.
# It runs for every tool call, so where the shell or the kernel can tell, it starts no `uname`.

# shellcheck disable=SC3028
self=${BASH_SOURCE:-$0} machine=${MACHTYPE-}
if [ -r /proc/sys/kernel/arch ] && read -r arch </proc/sys/kernel/arch; then
  machine=$arch-linux
elif [ "${machine#*-}" = "$machine" ]; then
  # zsh names only the processor there.
  machine=$(uname -m)-$(uname -s)
fi

case $machine in
  arm64-* | aarch64-*) arch=arm64 ;;
  x86_64-*) arch=x64 ;;
  *) arch=${machine%%-*} ;;
esac
case $machine in
  *[Ll]inux*) program=linux-$arch/scratch-vault ;;
  *[Dd]arwin*) program=darwin-$arch/scratch-vault ;;
  *msys* | *cygwin* | *_NT-*) program=scratch-vault.exe ;;
  *) program=$machine/scratch-vault ;;
esac
case $self in
  *[/\\]*) program=${self%[/\\]*}/$program ;;
  *) program=./$program ;;
esac

# Some installers drop the executable bit.
[ -x "$program" ] || chmod +x "$program" 2>/dev/null || {
  echo "scratch-vault: this package has no program for $machine" >&2
  exit 1
}
exec "$program" "$@"
