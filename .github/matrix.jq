# From `standstill list --json` to one job for each version, backend and shard.
#
#   $kind    the version of kind that standstill downloads by itself
#   $shards  how many runners share each version on kind

def numbers: split(".") | map(tonumber);

[
  .versions[]
  | {version, recorded} + (
      (
        select(.kind)
        | {backend: "kind", shard: range(1; $shards + 1), shards: $shards}
          + if (.kind | numbers) > ($kind | numbers) then {kind} else {} end
      ),
      (select(.embedded) | {backend: "embedded", shard: 1, shards: 1})
    )
]
