#!/bin/sh
# Solves one shard of a census and exports it as FOLDER/K.fcq. See docs/census.md.
#
#     sbatch --array=1-SHARDS census.sbatch FOLDER SHARDS [flags of fcq submit]
#
#SBATCH --job-name=fcq
#SBATCH --cpus-per-task=4
#SBATCH --mem-per-cpu=2G
#SBATCH --time=1:00:00
#SBATCH --signal=B:TERM@120
set -eu

folder=${1:?name the folder for the exports} shards=${2:?say how many shards there are}
shift 2
shard=${SLURM_ARRAY_TASK_ID:?run this as a task of an array}
name=$(basename "$folder")/$shard
file=$folder/$shard.fcq

# A file that was begun with other flags would be taken for this shard's.
mkdir -p "$folder"
flags=$(printf '%s\n' --shard "$shard/$shards" "$@")
if [ -e "$file" ] && [ "$flags" != "$(cat "$folder/$shard.flags")" ]; then
    echo "$file was made with other flags; use another folder." >&2
    exit 2
fi
echo "$flags" > "$folder/$shard.flags"

# A queue of its own on this node's disk, so that tasks share nothing.
unset FCQ_REDIS_URL
FCQ_HOME=$(mktemp -d)
export FCQ_HOME

if [ -e "$file" ]; then
    fcq import "$file" --name "$name"
    fcq results "$name" --summary &
else
    fcq submit "$@" --shard "$shard/$shards" --name "$name" --wait --summary &
fi
solving=$!

# Slurm sends TERM two minutes before the time is up. What is done by then is kept for the next run.
status=0
trap 'kill "$solving"' TERM
wait "$solving" || status=$?
trap '' TERM
wait

fcq export "$name" "$file" --force || { fcq stop; exit 1; }
fcq stop
rm -r "$FCQ_HOME"
exit "$status"
