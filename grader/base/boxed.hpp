// An optional value that is kept on the heap, for a large member that most of many objects lack.
#pragma once

#include <memory>
#include <optional>

namespace grader {

template <typename Value>
class Boxed {
public:
    using value_type = Value;

    Boxed() = default;
    Boxed(Value value) : value_(std::make_unique<Value>(std::move(value))) {}
    Boxed(const std::optional<Value>& value) : value_(copy_of(value)) {}
    Boxed(const Boxed& other) : value_(copy_of(other)) {}
    Boxed(Boxed&&) noexcept = default;
    Boxed& operator=(Boxed other) noexcept {
        value_ = std::move(other.value_);
        return *this;
    }
    ~Boxed() = default;

    bool has_value() const { return value_ != nullptr; }
    explicit operator bool() const { return has_value(); }
    void reset() { value_.reset(); }

    Value& operator*() { return *value_; }
    const Value& operator*() const { return *value_; }
    Value* operator->() { return value_.get(); }
    const Value* operator->() const { return value_.get(); }

private:
    static std::unique_ptr<Value> copy_of(const auto& other) {
        return other ? std::make_unique<Value>(*other) : nullptr;
    }

    std::unique_ptr<Value> value_;
};

}  // namespace grader
