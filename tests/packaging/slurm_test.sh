#!/usr/bin/env bash
# Runs the sample job array with the program $1 on a real Slurm of one node, which lives in network
# and process namespaces of its own: it has only loopback, and it ends with this script.
# It needs root, and is skipped unless SHATTER_TEST_SLURM is set.
set -euo pipefail
[[ -n ${SHATTER_TEST_SLURM:-} ]] || exit 77
SHATTER=$(realpath "$1")
export SHATTER
here=$(dirname "$(realpath "$0")")
# shellcheck source=scripts/common.sh
source "$here/../../scripts/common.sh"

if [[ ${2:-} != --inside ]]; then
  install_lists slurm
  as_root env SHATTER_TEST_SLURM=1 timeout --signal=KILL 300 \
    unshare --net --uts --pid --fork --kill-child --mount-proc "$here/slurm_test.sh" "$SHATTER" --inside
  exit
fi

# shellcheck source=tests/packaging/scratch.sh
source "$here/scratch.sh"
hostname localhost
ip link set lo up

# The C library resolves IPv4 names only on a host with an address other than 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

export SLURM_CONF=$scratch/slurm.conf
mkdir state spool recipes
cat >"$SLURM_CONF" <<CONF
ClusterName=shatter
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
SlurmctldLogFile=$scratch/slurmctld.log
SlurmdLogFile=$scratch/slurmd.log
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=bakes Nodes=localhost Default=YES State=UP
CONF

mungekey --keyfile munge.key
munged --force --key-file "$scratch/munge.key" --socket "$scratch/munge.socket" \
  --pid-file "$scratch/munged.pid" --seed-file "$scratch/munged.seed" --log-file "$scratch/munged.log"
slurmctld
slurmd

for seed in $(seq 12); do
  printf 'input = "%s"\nseed = %s\nfracture = [{ shards = 6 }]\nsimulation.frames = 20\n' \
    "$root/samples/cube.obj" "$seed" >"recipes/crate$seed.toml"
done
expect "every task succeeds" sbatch --wait --array=0-3 "$root/samples/pipelines/slurm_array.sbatch" recipes farm
expect "each of 4 tasks bakes 3" test "$(grep -lx '3 baked, 0 skipped, 0 failed' shatter-*.log | wc -l)" = 4
rm farm/crate*.json shatter-*.log
expect "one task runs again" sbatch --wait --array=2 "$root/samples/pipelines/slurm_array.sbatch" recipes farm
expect "it bakes only its slice" grep -qx '3 baked, 0 skipped, 0 failed' shatter-*.log
expect "the others run again" sbatch --wait --array=0,1,3 "$root/samples/pipelines/slurm_array.sbatch" recipes farm
scontrol shutdown

"$SHATTER" batch recipes --out alone --quiet
expect "the farm's output equals one machine's" diff --recursive farm alone
