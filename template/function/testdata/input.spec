# What the stub reads.
n:0..1e18
