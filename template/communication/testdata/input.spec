# What the manager reads.
n:0..1e6
