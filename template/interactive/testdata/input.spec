# What the interactor reads. The solution is told only n.
n:1..1000 secret:1..n
