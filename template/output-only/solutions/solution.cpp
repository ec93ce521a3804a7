// Makes the answers. Contestants hand in only files, such as those in by-hand/.
#include <cstdio>

int main() {
    long long n = 0;
    if (std::scanf("%lld", &n) != 1) return 1;
    long long factor = 2;
    while (factor * factor <= n && n % factor != 0) ++factor;
    std::printf("%lld\n", n % factor == 0 ? factor : n);
}
