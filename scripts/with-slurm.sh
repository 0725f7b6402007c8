#!/usr/bin/env bash
# Runs a command with a one-node Slurm cluster on loopback: with-slurm.sh COMMAND [ARG...]
# Needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
# The daemons live in namespaces of their own, so they end with the command and leave nothing behind.
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
    state=$(mktemp -d)
    trap 'rm -rf "$state"' EXIT
    unshare --net --uts --pid --fork --kill-child --mount-proc "$0" --inside "$state" "$@"
    exit
fi
state=$2
shift 2
PATH=$PATH:/usr/sbin

hostname localhost
ip link set lo up
# With 127.0.0.1 alone, the resolver concludes that the machine has no IPv4.
ip address add 127.0.0.2/8 dev lo

chmod 755 "$state"
mkdir "$state/controller" "$state/node"
(umask 077 && head -c 128 /dev/urandom >"$state/munge.key")
munged --force --key-file "$state/munge.key" --socket "$state/munge.socket" --pid-file "$state/munge.pid" \
    --log-file "$state/munge.log" --seed-file "$state/munge.seed"

export SLURM_CONF=$state/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/controller.pid
SlurmdPidFile=$state/node.pid
SlurmctldLogFile=$state/controller.log
SlurmdLogFile=$state/node.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MpiDefault=none
ReturnToService=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=localhost Default=YES State=UP
CONF
slurmctld
slurmd

for _ in {1..150}; do
    if [[ $(sinfo --noheader --format %T 2>/dev/null) == idle ]]; then
        "$@"
        exit
    fi
    sleep 0.2
done
tail "$state"/*.log >&2
echo "Slurm did not come up" >&2
exit 2
