#include "exec/admission.hpp"

#include <algorithm>

namespace grader::exec {

Admission::Ticket::Ticket(Admission& admission, Bytes memory, Concurrency concurrency)
    : admission_(admission),
      share_(concurrency == Concurrency::alone ? admission.budget_ : std::min(memory, admission.budget_)) {
    std::unique_lock lock(admission_.mutex_);
    const std::uint64_t turn = admission_.arrived_++;
    admission_.changed_.wait(lock, [&] {
        return turn == admission_.admitted_ && admission_.taken_ + share_ <= admission_.budget_;
    });
    ++admission_.admitted_;
    admission_.taken_ += share_;
    admission_.changed_.notify_all();
}

Admission::Ticket::~Ticket() {
    const std::lock_guard lock(admission_.mutex_);
    admission_.taken_ -= share_;
    admission_.changed_.notify_all();
}

}  // namespace grader::exec
