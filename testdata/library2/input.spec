q:2..200000
let pile = 0
repeat q {
  either {
    title:[a-z]{1..10}; pile += 1
  | if pile > 0 then "READ"; pile -= 1
  }
}
require count(title) < q  # at least one READ
