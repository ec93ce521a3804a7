#include "sandbox/launcher/usage.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <utility>

#include "base/fd.hpp"
#include "sandbox/proc.hpp"

namespace grader::sandbox {
namespace {

// Field `number` of /proc/PID/stat, counted as in proc(5). The name in field 2 may hold anything.
std::int64_t stat_field(const std::string& stat, int number) {
    return number_after(stat, stat.rfind(')'), number - 2);
}

// A main thread that has ended leaves empty entries behind, while the other threads run on.
std::string live_entry(pid_t pid, const std::string& entry) {
    const std::vector<int> threads = numbered_entries(proc(pid, "task"));
    return threads.empty() ? "" : proc(pid, "task/" + std::to_string(threads.back()) + "/" + entry);
}

Microseconds cpu_time_of_reaped_children(pid_t pid) {
    static const std::int64_t ticks_per_second = ::sysconf(_SC_CLK_TCK);
    const std::string stat = read_entry(proc(pid, "stat"));
    return (stat_field(stat, 16) + stat_field(stat, 17)) * second / ticks_per_second;
}

std::multimap<pid_t, pid_t> processes_by_group() {
    std::multimap<pid_t, pid_t> processes;
    for (const pid_t pid : numbered_entries("/proc")) processes.emplace(::getpgid(pid), pid);
    return processes;
}

// The process, and the others in the group that it leads, if it leads one.
std::vector<pid_t> with_its_group(pid_t leader, const std::multimap<pid_t, pid_t>& processes) {
    std::vector<pid_t> members{leader};
    for (auto [at, end] = processes.equal_range(leader); at != end; ++at) {
        if (at->second != leader) members.push_back(at->second);
    }
    return members;
}

bool has_runnable_thread(pid_t pid) {
    return std::ranges::any_of(numbered_entries(proc(pid, "task")), [&](int thread) {
        const std::string stat = read_entry(proc(pid, "task/" + std::to_string(thread) + "/stat"));
        const std::size_t name_end = stat.rfind(')');
        return name_end != std::string::npos && stat.compare(name_end, 3, ") R") == 0;
    });
}

Bytes held_after_deletion(const Command& command, pid_t pid) {
    const std::string prefix = command.scratch + "/";
    Bytes total = 0;
    std::set<ino_t> counted;
    const std::string descriptors = live_entry(pid, "fd/");
    for_each_name(descriptors, [&](const std::string& name) {
        const std::string link = descriptors + name;
        std::string target(prefix.size(), '\0');
        struct stat file {};
        if (::stat(link.c_str(), &file) != 0 || file.st_nlink != 0) return;
        if (::readlink(link.c_str(), target.data(), target.size()) <= 0 || target != prefix) return;
        if (counted.insert(file.st_ino).second) total += file.st_blocks * 512;
    });
    // The size of a file that is only mapped cannot be seen, so it counts as the largest possible.
    const std::string maps = read_entry(live_entry(pid, "maps"));
    for (std::size_t end = 0; (end = maps.find(" (deleted)\n", end + 1)) != std::string::npos;) {
        const std::size_t start = maps.rfind('\n', end) + 1;
        if (maps.find(prefix, start) > end) continue;
        if (counted.insert(static_cast<ino_t>(number_after(maps, start, 4))).second) {
            total += command.limits.file_size;
        }
    }
    return total;
}

}  // namespace

Usage usage_of_process(pid_t pid) {
    Usage usage{.cpu_time = cpu_time_of(pid)};
    std::string status = read_entry(proc(pid, "status"));
    if (status_value(status, "VmRSS") == 0) status = read_entry(live_entry(pid, "status"));
    // Reading untouched pages fills page tables without making anything resident. Ordinary tables are left
    // out, as they are from the peak that the kernel reports at the end.
    const Bytes resident = status_value(status, "VmRSS") * kib;
    usage.memory = std::max(resident, status_value(status, "VmPTE") * kib);
    usage.threads = static_cast<int>(status_value(status, "Threads"));
    usage.processes = {pid};
    usage.stack = status_value(status, "VmStk") * kib;
    return usage;
}

Usage usage_of_group(pid_t group) {
    Usage total;
    for (const pid_t pid : numbered_entries("/proc")) {
        if (::getpgid(pid) != group) continue;
        const Usage one = usage_of_process(pid);
        total.cpu_time += one.cpu_time + cpu_time_of_reaped_children(pid);
        total.memory += one.memory;
        total.threads += one.threads;
        total.processes.push_back(pid);
        if (std::ssize(total.processes) > max_processes) break;
    }
    return total;
}

Bytes largest_thread_stack(pid_t pid) {
    constexpr Bytes largest_guard = 64 * kib;
    constexpr Bytes largest_malloc_arena = 64 * mib;
    const std::string maps = read_entry(live_entry(pid, "smaps"));
    Bytes largest = 0;
    // A mapping starts with "FROM-TO MODE", and its lines end with that of its flags.
    for (std::size_t at = 0; (at = maps.find(" ---p ", at + 1)) != std::string::npos;) {
        const std::size_t end = maps.find('\n', maps.find("VmFlags:", at));
        if (end == std::string::npos) break;
        const std::string guard = maps.substr(at, end - at);
        const std::string above = maps.substr(end, maps.find("VmFlags:", end) - end);
        if (status_value(guard, "Size") * kib <= largest_guard &&
            status_value(above, "Size") * kib > largest_malloc_arena)
            largest = std::max(largest, status_value(above, "Rss") * kib);
    }
    return largest;
}

Microseconds CoreWait::sample_partners(std::vector<pid_t>& processes) {
    if (partners_.empty()) return 0;
    const auto by_group = processes_by_group();
    Microseconds since_last = 0;
    for (Partner& partner : partners_) {
        Microseconds used = 0;
        for (const pid_t member : with_its_group(partner.pid, by_group)) {
            used += cpu_time_of(member) + cpu_time_of_reaped_children(member);
            processes.push_back(member);
        }
        used = std::max(used, partner.cpu_time);
        since_last += used - std::exchange(partner.cpu_time, used);
    }
    return since_last;
}

void CoreWait::sample(const Usage& usage) {
    // Each thread costs a read, which must not hold up the watcher's other checks. Each partner is also
    // sampled by every other.
    const Microseconds interval = now() - sampled_at_;
    if (interval < (20 + 10 * std::ssize(partners_)) * millisecond + usage.threads * millisecond / 5) return;
    std::vector<pid_t> involved = usage.processes;
    const Microseconds not_running = interval - (usage.cpu_time - cpu_time_) - sample_partners(involved);
    if (not_running > 0 && std::ranges::any_of(involved, has_runnable_thread)) sampled_wait_ += not_running;
    sampled_at_ += interval;
    cpu_time_ = usage.cpu_time;
}

Microseconds CoreWait::total(pid_t pid) const {
    Microseconds longest = sampled_wait_;
    for (const int thread : numbered_entries(proc(pid, "task"))) {
        const std::string times = read_entry(proc(pid, "task/" + std::to_string(thread) + "/schedstat"));
        longest = std::max(longest, number_after(times, 0, 1) / 1000);
    }
    return longest;
}

bool scratch_is_overfull(const Command& command, pid_t pid) {
    Bytes total = command.policy == Policy::solution ? held_after_deletion(command, pid) : 0;
    int files = 0;
    bool hidden = false;
    const auto check_visible = [&] { hidden = hidden || errno == EACCES || errno == ENAMETOOLONG; };
    for (std::vector<std::string> folders{command.scratch}; !folders.empty() && files <= max_scratch_files;) {
        const std::string folder = folders.back() + "/";
        folders.pop_back();
        const bool listed = for_each_name(folder, [&](const std::string& name) {
            struct stat file {};
            if (::lstat((folder + name).c_str(), &file) != 0) return check_visible();
            ++files;
            total += file.st_blocks * 512;
            if (S_ISDIR(file.st_mode)) folders.push_back(folder + name);
        });
        if (!listed) check_visible();
    }
    return hidden || files > max_scratch_files || total > command.limits.scratch_size;
}

std::vector<pid_t> children_of_launcher() {
    // Quick, but not in every kernel.
    std::vector<pid_t> children = children_of_thread(::getpid(), ::getpid());
    if (!children.empty()) return children;
    for (const pid_t pid : numbered_entries("/proc")) {
        if (stat_field(read_entry(proc(pid, "stat")), 4) == ::getpid()) children.push_back(pid);
    }
    return children;
}

}  // namespace grader::sandbox
