def digit_sum(n: int) -> int:
    return sum(map(int, str(n)))
