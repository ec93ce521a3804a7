// Reads N, then N integers. Prints the largest sum of one or more neighbouring ones.
#include <algorithm>
#include <climits>
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    int n = 0;
    std::cin >> n;
    long long best = LLONG_MIN;
    long long ending_here = 0;
    for (long long value = 0; n-- > 0 && std::cin >> value;) {
        ending_here = std::max(ending_here, 0LL) + value;
        best = std::max(best, ending_here);
    }
    std::cout << best << '\n';
}
