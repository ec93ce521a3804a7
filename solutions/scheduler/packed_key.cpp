// Mistake: packs priority and arrival into one heap key, with room for only 2^19 arrivals.
#include <cstddef>
#include <functional>
#include <iostream>
#include <queue>
#include <utility>
#include <vector>

int main() {
    constexpr int arrival_bits = 19;
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::size_t commands = 0;
    int period = 0;
    std::cin >> commands >> period;
    using Task = std::pair<unsigned, unsigned>;  // key, id
    std::priority_queue<Task, std::vector<Task>, std::greater<>> by_key;
    std::queue<unsigned> by_arrival;
    std::vector<bool> served(commands + 1);
    unsigned arrivals = 0;
    int served_by_priority = 0;
    for (char command = 0; commands-- > 0 && std::cin >> command;) {
        if (command == 'A') {
            unsigned id = 0;
            unsigned priority = 0;
            std::cin >> id >> priority;
            by_key.emplace((priority << arrival_bits) + arrivals++, id);
            by_arrival.push(id);
            continue;
        }
        while (!by_key.empty() && served[by_key.top().second]) by_key.pop();
        while (!by_arrival.empty() && served[by_arrival.front()]) by_arrival.pop();
        if (by_arrival.empty()) {
            std::cout << "-1\n";
            continue;
        }
        const bool forced = served_by_priority == period;
        const unsigned id = forced ? by_arrival.front() : by_key.top().second;
        served_by_priority = forced ? 0 : served_by_priority + 1;
        served[id] = true;
        std::cout << id << '\n';
    }
}
