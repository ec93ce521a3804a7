#include <climits>
#include <iostream>
#include <utility>

int main() {
    std::ios::sync_with_stdio(false);
    int n = 0;
    std::cin >> n;
    long long best = LLONG_MIN;
    long long sum = 0;
    std::pair<int, int> stretch;
    for (int first = 1, last = 1; last <= n; ++last) {
        long long value = 0;
        std::cin >> value;
        if (sum < 0) first = last;
        sum = (sum < 0 ? 0 : sum) + value;
        if (sum <= best) continue;
        best = sum;
        stretch = {first, last};
    }
    std::cout << stretch.first << ' ' << stretch.second << '\n';
}
