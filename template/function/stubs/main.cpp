// Built together with every C++ solution.
#include <cstdio>

#include "digits.h"

int main() {
    long long n = 0;
    if (std::scanf("%lld", &n) != 1) return 1;
    std::printf("%d\n", digit_sum(n));
}
