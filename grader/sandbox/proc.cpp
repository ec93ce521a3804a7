#include "sandbox/proc.hpp"

#include <dirent.h>

#include <cstdlib>
#include <ctime>

#include "base/fd.hpp"

namespace grader::sandbox {

std::string proc(pid_t pid, const std::string& entry) {
    return "/proc/" + std::to_string(pid) + "/" + entry;
}

std::string read_entry(const std::string& path) {
    std::string text;
    const Fd file = try_open(path, O_RDONLY);
    char buffer[4096];
    for (ssize_t count = 0; file && (count = ::read(file.get(), buffer, sizeof buffer)) > 0;) {
        text.append(buffer, static_cast<std::size_t>(count));
    }
    return text;
}

std::string status_field(const std::string& status, const std::string& name) {
    const std::size_t found = status.starts_with(name + ":") ? 0 : status.find("\n" + name + ":");
    if (found == std::string::npos) return "";
    const std::size_t start = status.find(':', found) + 2;
    return start > status.size() ? "" : status.substr(start, status.find('\n', start) - start);
}

std::int64_t status_value(const std::string& status, const std::string& name) {
    return std::atoll(status_field(status, name).c_str());
}

std::int64_t number_after(const std::string& text, std::size_t from, int skipped) {
    for (; skipped > 0 && from != std::string::npos; --skipped) from = text.find(' ', from + 1);
    if (from == std::string::npos) return 0;
    return std::strtoll(text.c_str() + from, nullptr, text.compare(from, 3, " 0x") == 0 ? 16 : 10);
}

bool for_each_name(const std::string& folder, const std::function<void(const std::string&)>& visit) {
    DIR* listing = ::opendir(folder.c_str());
    if (listing == nullptr) return false;
    while (const dirent* entry = ::readdir(listing)) {
        const std::string name = entry->d_name;
        if (name != "." && name != "..") visit(name);
    }
    ::closedir(listing);
    return true;
}

std::vector<int> numbered_entries(const std::string& folder) {
    std::vector<int> numbers;
    for_each_name(folder, [&](const std::string& name) {
        if (name[0] >= '0' && name[0] <= '9') numbers.push_back(std::atoi(name.c_str()));
    });
    return numbers;
}

Microseconds cpu_time_of(pid_t pid) {
    clockid_t clock = 0;
    timespec time{};
    if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &time) != 0) return 0;
    return time.tv_sec * second + time.tv_nsec / 1000;
}

std::vector<pid_t> children_of_thread(pid_t pid, int thread) {
    std::vector<pid_t> children;
    const std::string listed = read_entry(proc(pid, "task/" + std::to_string(thread) + "/children"));
    for (std::size_t at = 0; at < listed.size(); at = listed.find(' ', at) + 1)
        children.push_back(std::atoi(listed.c_str() + at));
    return children;
}

}  // namespace grader::sandbox
