#!/usr/bin/env bash
# Builds a workspace on a Slurm cluster; see docs/cluster.md. Both paths must be on a shared disk.
# Usage: sbatch deploy/cluster.sbatch CORPUS WORKSPACE [FLAGS FOR harld build]
#SBATCH --job-name=harld
#SBATCH --ntasks=64
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=4G
#SBATCH --time=12:00:00
set -euo pipefail
corpus=$1 workspace=$2
shift 2

address="tcp://$(hostname):8786"
trap 'kill $(jobs -p)' EXIT
dask scheduler --host "$(hostname)" --port 8786 --no-dashboard &
srun dask worker "$address" --nthreads 1 --no-dashboard --death-timeout 120 &
harld build "$corpus" --out "$workspace" --scheduler "$address" "$@"
