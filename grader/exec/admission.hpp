// Lets programs start only while the sum of their memory limits fits the machine, and lets one run alone.
#pragma once

#include <condition_variable>
#include <mutex>

#include "base/units.hpp"

namespace grader::exec {

enum class Concurrency : std::uint8_t { with_others, alone };

class Admission {
public:
    explicit Admission(Bytes budget) : budget_(budget) {}

    // Blocks until admitted, in order of arrival. A request beyond the budget runs alone.
    class Ticket {
    public:
        Ticket(Admission& admission, Bytes memory, Concurrency concurrency);
        Ticket(const Ticket&) = delete;
        Ticket& operator=(const Ticket&) = delete;
        ~Ticket();

    private:
        Admission& admission_;
        Bytes share_;
    };

private:
    const Bytes budget_;
    std::mutex mutex_;
    std::condition_variable changed_;
    Bytes taken_ = 0;
    std::uint64_t arrived_ = 0;
    std::uint64_t admitted_ = 0;
};

}  // namespace grader::exec
