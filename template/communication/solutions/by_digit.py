"""Sends four bits for each decimal digit, which earns half."""
import sys

text = input()
if sys.argv[1] == "0":
    print(format(int(text, 16), "b"))
else:
    print(format(int(text, 2), "x"))
