#!/usr/bin/env bash
# Runs a command beside a Slurm of one node that listens on loopback only, and is gone afterwards. It is for trying
# slurm-bake.sh without a cluster, and needs Debian's munge, slurmctld, slurmd and slurm-client.
#
#   with-local-slurm.sh COMMAND [ARGUMENT...]
set -euo pipefail
PATH=$PATH:/usr/sbin

die() {
  echo "with-local-slurm.sh: $1" >&2
  exit 2
}

(($#)) || die "usage: with-local-slurm.sh COMMAND [ARGUMENT...]"
host=$(hostname -s)
# Slurm listens on the address of the machine's name.
read -r address _ < <(getent ahostsv4 "$(hostname)") || true
[[ $address == 127.* ]] || die "$(hostname) is not a loopback address here, so Slurm would listen on the network"

state=$(mktemp -d)
chmod 755 "$state"
daemons=()
trap 'kill "${daemons[@]}"; wait; rm -rf -- "$state"' EXIT
export SLURM_CONF=$state/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=local
SlurmctldHost=$host($address)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmctldPort=16817
SlurmdPort=16818
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
NodeName=$host NodeAddr=$address CPUs=$(nproc)
PartitionName=local Nodes=ALL Default=YES State=UP
END

start() {
  "$@" >>"$state/log" 2>&1 &
  daemons+=("$!")
}

await() {
  for _ in {1..100}; do
    "$@" && return
    sleep 0.3
  done
  cat "$state/log" >&2
  die "Slurm did not start"
}

node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }

mkdir "$state/controller" "$state/node"
mungekey --create --keyfile="$state/munge.key"
start munged --foreground --key-file="$state/munge.key" --socket="$state/munge.socket" \
  --pid-file="$state/munged.pid" --seed-file="$state/munge.seed"
await test -S "$state/munge.socket"
start slurmctld -D
start slurmd -D
await node_is_idle
"$@"
