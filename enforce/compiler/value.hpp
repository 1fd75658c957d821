// What a script's variable holds. It is plain data, so that a whole world is saved and restored by copying memory.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "enforce/syntax/names.hpp"

namespace stockade::enforce {

/// `any` is the language's `void`: as a parameter it takes every kind. Booleans and enumerations are integers.
enum class Kind : std::uint16_t { any, integer, real, string, vector, type, function, object };

constexpr bool is_number(Kind kind) { return kind == Kind::integer || kind == Kind::real; }

/// Why a value may not be the one that the game would have. Whoever runs the scripts gives these their meaning.
enum class Taint : std::uint16_t { none };

enum class Handle : std::uint32_t { null };

using Vector = std::array<float, 3>;

/// Reading one as another kind than it is gives a harmless result, since scripts can defeat their own types.
struct alignas(8) Value {
    Kind kind = Kind::any;
    Taint taint = Taint::none;
    std::uint32_t first = 0;   ///< the whole value for most kinds; for a function, its id plus 1
    std::uint32_t second = 0;  ///< of a function, its object
    std::uint32_t third = 0;

    static Value of(std::int32_t number) { return {Kind::integer, {}, static_cast<std::uint32_t>(number)}; }
    static Value of(bool truth) { return {Kind::integer, {}, truth ? 1U : 0U}; }
    static Value of(float number) { return {Kind::real, {}, std::bit_cast<std::uint32_t>(number)}; }
    static Value of(Name string) { return {Kind::string, {}, static_cast<std::uint32_t>(string)}; }
    static Value of(Handle object) { return {Kind::object, {}, static_cast<std::uint32_t>(object)}; }
    static Value of(Vector vector) {
        const auto bits = std::bit_cast<std::array<std::uint32_t, 3>>(vector);
        return {Kind::vector, {}, bits[0], bits[1], bits[2]};
    }
    static Value of(const void*) = delete;

    std::int32_t integer() const {
        if (kind != Kind::real) return static_cast<std::int32_t>(first);
        const float number = real();
        return number >= -0x1p31F && number < 0x1p31F ? static_cast<std::int32_t>(number) : INT32_MIN;
    }
    float real() const {
        return kind == Kind::real ? std::bit_cast<float>(first) : static_cast<float>(static_cast<std::int32_t>(first));
    }
    Name string() const { return static_cast<Name>(kind == Kind::string ? first : 0); }
    Handle handle() const { return static_cast<Handle>(kind == Kind::object ? first : 0); }
    Vector vector() const { return std::bit_cast<Vector>(std::array{first, second, third}); }

    /// A copy that carries `other`, unless this already has a taint.
    Value tainted(Taint other) const { return {kind, taint == Taint::none ? other : taint, first, second, third}; }
};

}  // namespace stockade::enforce
