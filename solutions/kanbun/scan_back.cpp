// Too slow: every jump scans backwards for its target. That is quick while targets are near, but a jump that
// has none scans to the start. O(N^2).
#include <cstddef>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>

struct Text {
    std::vector<int> waits_as;  // the number of a skipped letter's mark; 0 once it is read
    std::vector<int> leads_to;  // 0 without a jump mark
    std::vector<bool> has_re;

    void read(std::size_t position) {
        waits_as[position] = 0;
        std::cout << position << '\n';
        if (has_re[position - 1]) read(position - 1);
        if (leads_to[position] == 0) return;
        std::size_t earlier = position - 1;
        while (earlier > 0 && waits_as[earlier] != leads_to[position]) --earlier;
        if (earlier > 0) read(earlier);
    }
};

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    for (std::size_t length = 0; std::cin >> length && length > 0;) {
        Text text{std::vector<int>(length + 1), std::vector<int>(length + 1), std::vector<bool>(length + 1)};
        std::unordered_map<std::string, int> numbers;
        const auto number_of = [&](const std::string& mark) {
            return numbers.emplace(mark, static_cast<int>(numbers.size()) + 1).first->second;
        };
        std::string mark;
        for (std::size_t position = 1; position <= length && std::cin >> mark; ++position) {
            text.has_re[position] = mark.back() == 'v';
            if (const std::size_t digits = mark.find_first_of("0123456789"); digits != std::string::npos) {
                const int rank = std::stoi(mark.substr(digits));
                text.leads_to[position] = number_of(mark.substr(0, digits) + std::to_string(rank + 1));
                if (rank > 1) text.waits_as[position] = number_of(mark);
            }
            if (!text.has_re[position] && text.waits_as[position] == 0) text.read(position);
        }
    }
}
