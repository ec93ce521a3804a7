"""Starts every Python solution, which is saved beside it as digits.py."""
from digits import digit_sum  # type: ignore

print(digit_sum(int(input())))
