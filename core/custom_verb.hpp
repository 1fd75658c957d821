// A target's own action, as in `do upgrade a 3`. The core refuses every one, and gives its words no meaning.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <boost/serialization/string.hpp>
#include <boost/serialization/vector.hpp>

#include "base/assert.hpp"
#include "core/ids.hpp"

namespace stockade {

constexpr std::size_t operands_max = 64;

/// A word after the verb's name. One that names a thing holds its label, so that labels can be renumbered and renamed.
struct Operand {
    bool has_label = false;
    Label label{};
    std::string text;  ///< the whole word, or what follows the label, such as "/gate"

    bool operator==(const Operand&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & has_label & label & text;
    }
};

struct CustomVerb {
    std::string name;
    std::vector<Operand> operands;

    bool operator==(const CustomVerb&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & name & operands;
    }
};

/// An optional value that costs one pointer, so that the actions without one stay small and cheap to copy.
template <class Value>
class Boxed {
public:
    Boxed() = default;
    Boxed(Value value) : value_(std::make_unique<Value>(std::move(value))) {}
    Boxed(const Boxed& other) : value_(other ? other.copy() : nullptr) {}
    Boxed(Boxed&&) noexcept = default;
    Boxed& operator=(const Boxed& other) {
        if (this != &other && (value_ || other)) value_ = other ? other.copy() : nullptr;
        return *this;
    }
    Boxed& operator=(Boxed&&) noexcept = default;
    ~Boxed() = default;

    explicit operator bool() const { return value_ != nullptr; }
    const Value* operator->() const { return &**this; }
    const Value& operator*() const {
        STOCKADE_ASSERT(value_ != nullptr);
        return *value_;
    }
    /// Makes a default value first, if there is none.
    Value& edit() { return *(value_ ? value_ : value_ = std::make_unique<Value>()); }

    bool operator==(const Boxed& other) const { return value_ && other ? *value_ == *other : !value_ && !other; }

private:
    [[gnu::noinline]] std::unique_ptr<Value> copy() const { return std::make_unique<Value>(*value_); }

    std::unique_ptr<Value> value_;
};

}  // namespace stockade
