n:1..1e6 k:1..1000
repeat n {
  either { "A" id:1..n distinct priority:0..15 | "B" }
}
require count(id) < n  # at least one B
