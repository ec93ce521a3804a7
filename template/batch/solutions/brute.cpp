// Slow but plainly right: `grader stress` compares the solution with it.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::size_t n = 0;
    std::cin >> n;
    std::vector<long long> values(n);
    for (long long& value : values) std::cin >> value;
    long long best = values[0];
    for (std::size_t first = 0; first < n; ++first) {
        long long sum = 0;
        for (std::size_t last = first; last < n; ++last) best = std::max(best, sum += values[last]);
    }
    std::cout << best << '\n';
}
