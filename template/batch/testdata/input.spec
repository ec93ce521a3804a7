# One line here describes one line of the input.
n:1..300000
a[n]:-1e9..1e9
